import { HttpFailure } from './failure.ts';

export interface Deadline {
  /** In milliseconds. */
  time: number;
  /** The message of the `HttpFailure` that is thrown when the time is up. */
  late: string;
  signal?: AbortSignal;
}

/** Ends with the work, the time or the signal, whichever is first. In the last case it throws the signal's reason. */
export async function withDeadline<T>(
  { time, late, signal }: Deadline,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const stop = new AbortController();
  const abort = () => stop.abort(signal?.reason);
  signal?.addEventListener('abort', abort);
  const timer = setTimeout(() => stop.abort(new HttpFailure('timeout', late)), time);
  // Neither a look-up nor a connection that is being made heeds a signal.
  const stopped = new Promise<never>((_, reject) => {
    stop.signal.addEventListener('abort', () => reject(stop.signal.reason));
  });
  try {
    return await Promise.race([stopped, work(stop.signal)]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}
