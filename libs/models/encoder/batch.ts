import type { EncodeOptions } from './encoder.ts';
import type { Purpose } from './tuning.ts';

const NEXT = 0;
const DONE = 1;

/**
 * Texts to encode, in memory that all threads share. Each worker takes the next text when it is free, so the
 * work is even, and goes on while the main thread is busy.
 */
export interface Batch {
  id: number;
  background: boolean;
  purpose: Purpose | undefined;
  /** The token ids of text `n` are `tokens[starts[n]]` up to `tokens[starts[n + 1]]`. */
  tokens: Int32Array;
  starts: Int32Array;
  width: number;
  vectors: Float32Array;
  counters: Int32Array;
}

const sharedInts = (length: number) => new Int32Array(new SharedArrayBuffer(length * 4));

export function createBatch(
  id: number,
  texts: readonly number[][],
  width: number,
  { background = false, purpose }: EncodeOptions,
): Batch {
  const tokens = sharedInts(texts.reduce((sum, { length }) => sum + length, 0));
  const starts = sharedInts(texts.length + 1);
  let end = 0;
  texts.forEach((ids, index) => {
    tokens.set(ids, end);
    end += ids.length;
    starts[index + 1] = end;
  });
  const vectors = new Float32Array(sharedInts(texts.length * width).buffer);
  return { id, background, purpose, tokens, starts, width, vectors, counters: sharedInts(2) };
}

const sizeOf = (batch: Batch) => batch.starts.length - 1;

const vectorAt = ({ vectors, width }: Batch, index: number) =>
  vectors.subarray(index * width, (index + 1) * width);

/** How many texts no worker has taken yet. */
export function untaken(batch: Batch): number {
  return Math.max(0, sizeOf(batch) - Atomics.load(batch.counters, NEXT));
}

/** A text that no other worker gets, and the place for its vector. */
export function takeText(batch: Batch): { ids: Int32Array; vector: Float32Array } | undefined {
  const index = Atomics.add(batch.counters, NEXT, 1);
  if (index >= sizeOf(batch)) return undefined;
  const ids = batch.tokens.subarray(batch.starts[index], batch.starts[index + 1]);
  return { ids, vector: vectorAt(batch, index) };
}

/** Counts a text as done, and tells whether it was the last. */
export function finishText(batch: Batch): boolean {
  return Atomics.add(batch.counters, DONE, 1) + 1 === sizeOf(batch);
}

export function vectorsOf(batch: Batch): Float32Array[] {
  return Array.from({ length: sizeOf(batch) }, (_, index) => vectorAt(batch, index).slice());
}
