import {
  defaultEncoderSettings,
  type Encoder,
  isModelOnDisk,
  openEncoder,
  type Purpose,
} from '../models/encoder/index.ts';
import type { SummarizeOptions } from './types.ts';

/** Few enough that a signal is soon noticed. */
const TEXTS_AT_ONCE = 256;

/** By the model's folder. An idle encoder keeps no process alive, so callers have nothing to close. */
const encoders = new Map<string | undefined, Promise<Encoder>>();

/** Calls share one opening. If it fails, perhaps by its caller's signal, the next that waits tries for itself. */
async function encoderFor(options: SummarizeOptions): Promise<Encoder> {
  const { model, signal } = options;
  signal?.throwIfAborted();
  const shared = encoders.get(model);
  if (shared) return untilAborted(shared, signal).catch(() => encoderFor(options));
  // The encoder outlives this call, and may have to fetch its model again long after this call's signal has come.
  const own = new AbortController();
  const giveUp = () => own.abort(signal?.reason);
  signal?.addEventListener('abort', giveUp);
  const opening = openEncoder({ ...defaultEncoderSettings, model }, { signal: own.signal }).finally(() =>
    signal?.removeEventListener('abort', giveUp),
  );
  encoders.set(model, opening);
  opening.catch(() => encoders.delete(model));
  return opening;
}

/** Stops waiting at the signal, while the work goes on for whoever else waits. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const leave = () => reject(signal?.reason);
    signal?.addEventListener('abort', leave);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', leave));
  });
}

export function isModelAtHand({ model }: SummarizeOptions): boolean {
  return isModelOnDisk({ ...defaultEncoderSettings, model });
}

export async function encode(
  texts: readonly string[],
  purpose: Purpose,
  options: SummarizeOptions,
): Promise<Float32Array[]> {
  const encoder = await encoderFor(options);
  const vectors: Float32Array[] = [];
  for (let start = 0; start < texts.length; start += TEXTS_AT_ONCE) {
    options.signal?.throwIfAborted();
    vectors.push(...(await encoder.encode(texts.slice(start, start + TEXTS_AT_ONCE), { purpose })));
  }
  return vectors;
}
