import type { Purpose } from './tuning.ts';

export interface EncodeOptions {
  /**
   * Vectors of different purposes cannot be compared. Without one they tell meaning in general, as search needs. An
   * encoder that is not tuned gives the same for all.
   */
  purpose?: Purpose | undefined;
  /** Texts of the background wait for as long as any other text does. */
  background?: boolean;
}

/** Turns texts of any language into unit vectors that lie close when their meanings do. */
export interface Encoder {
  /** Stored beside its vectors. Vectors under different names cannot be compared. */
  readonly name: string;
  readonly dimensions: number;
  /** Whether its vectors depend on their purpose. */
  readonly isTuned?: boolean | undefined;
  /**
   * A vector for each text, in order, that depends on that text alone. Throws a `PassingFailure` while it can encode
   * nothing, an `InputError` if one of these texts is the cause, and a `Failure` once it is closed.
   */
  encode(texts: readonly string[], options?: EncodeOptions): Promise<Float32Array[]>;
  close(): Promise<void>;
}

/** The encoder, or undefined for as long as the model cannot be had. */
export type EncoderSource = () => Encoder | undefined;

/** How much of the model is on disk, in bytes. */
export interface DownloadProgress {
  received: number;
  total: number;
}

export interface OpenOptions {
  /** Called only while the model is being downloaded. */
  onProgress?(progress: DownloadProgress): void;
  /** Called each time that an embeddings server fails and will be asked again. */
  onRetry?(failure: Error): void;
  /**
   * The longest that `encode` waits for a server that is down or a model that has gone, in milliseconds. It is for a
   * caller that tries again by itself, and shows meanwhile what it waits for.
   */
  longestWait?: number | undefined;
  /**
   * Ends a download, with the signal's reason as the error; what has arrived is kept for the next time. Later,
   * it ends the wait for an embeddings server that is down.
   */
  signal?: AbortSignal;
}

/** Scales a vector to length 1, in place. */
export function normalize(vector: Float32Array): Float32Array {
  let squares = 0;
  for (const value of vector) squares += value * value;
  const length = Math.sqrt(squares) || 1;
  for (let index = 0; index < vector.length; index++) vector[index] = (vector[index] ?? 0) / length;
  return vector;
}
