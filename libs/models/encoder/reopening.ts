import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, messageOf, PassingFailure } from '../../platform/errors/index.ts';
import type { Encoder, OpenOptions } from './encoder.ts';

/** After an opening has failed, so that a caller who keeps asking does not cause a download each time. */
const FIRST_REST = 1000;
const LONGEST_REST = 60_000;

type Open = (signal: AbortSignal) => Promise<Encoder>;

/** An encoder that is opened anew when it breaks, as when a cache cleaner has removed its model. */
export async function reopening(open: Open, { signal, longestWait }: OpenOptions): Promise<Encoder> {
  const closing = new AbortController();
  const ending = AbortSignal.any([closing.signal, ...(signal ? [signal] : [])]);
  const first = await open(ending);
  /** Callers share it, and with it one opening. */
  let current = Promise.resolve(first);
  let failed: { failure: Failure; until: number } | undefined;
  let rest = FIRST_REST;

  async function replace(broken: Promise<Encoder>): Promise<Encoder> {
    await close(broken);
    try {
      const opened = await open(ending);
      [failed, rest] = [undefined, FIRST_REST];
      return opened;
    } catch (error) {
      failed = { failure: passing(error), until: performance.now() + rest };
      rest = Math.min(2 * rest, LONGEST_REST);
      throw error;
    }
  }

  /** The opening goes on for the next caller. */
  async function inTime(opening: Promise<Encoder>): Promise<Encoder> {
    if (longestWait === undefined) return opening;
    const over = new AbortController();
    const late = sleep(longestWait, undefined, { signal: over.signal }).then(() => {
      throw new PassingFailure('The model has gone from the disk, and is being fetched again.');
    });
    return Promise.race([opening, late]).finally(() => over.abort());
  }

  return {
    name: first.name,
    dimensions: first.dimensions,
    isTuned: first.isTuned,
    async encode(texts, options) {
      for (let isLastTry = false; ; isLastTry = true) {
        const tried = current;
        let isSettled = false;
        const opening = tried.finally(() => {
          isSettled = true;
        });
        try {
          return await (await inTime(opening)).encode(texts, options);
        } catch (error) {
          if (closing.signal.aborted) throw new Failure('The encoder is closed.');
          if (isLastTry || !isSettled || ending.aborted) throw passing(error);
          if (failed && performance.now() < failed.until) throw failed.failure;
          if (current === tried) current = replace(tried);
        }
      }
    },
    close() {
      closing.abort();
      return close(current);
    },
  };
}

function close(opening: Promise<Encoder>): Promise<void> {
  return opening.then(
    (encoder) => encoder.close(),
    () => {},
  );
}

function passing(error: unknown): PassingFailure {
  return error instanceof PassingFailure ? error : new PassingFailure(messageOf(error), { cause: error });
}
