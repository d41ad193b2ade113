import { PassingFailure } from '../../platform/errors/index.ts';
import type { Log } from '../../platform/telemetry/index.ts';

const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 10_000;

/** What keeps a monitor going that nobody is there to start again. */
export interface Safeguards {
  /** Without it, a failure that may pass stops the stages like any other. */
  patience?: Patience | undefined;
  watch?: Watch | undefined;
}

/** The link to whatever outlives a hang or a crash of this process, and can tell what it was doing. */
export interface Watch {
  /** Whether the last run ended in one, so that inputs are at first handled one by one. */
  readonly careful: boolean;
  progress(): void;
  /** Begins the work at once under a name, which is blamed if the process ends in it. */
  during<T>(name: string, work: () => Promise<T>): Promise<T>;
  /** What the work of that name did to an earlier run, if it was blamed. */
  blameOf(name: string): string | undefined;
  /** It has been set aside, and gets another chance if it is sent again. */
  clear(name: string): void;
}

export const NO_WATCH: Watch = {
  careful: false,
  progress() {},
  during: (_, work) => work(),
  blameOf: () => undefined,
  clear() {},
};

/** Knows what the stages of a process are waiting for, and says so once, however many they are. */
export class Patience {
  readonly #log: Log;
  readonly #waiting = new Map<object, { cause: string; pause: number }>();

  constructor(log: Log) {
    this.#log = log;
  }

  /** A line for each cause. */
  problems(): string[] {
    return [...new Set(Array.from(this.#waiting.values(), ({ cause }) => cause))];
  }

  isWaiting(waiter: object): boolean {
    return this.#waiting.has(waiter);
  }

  /** How long to pause before trying again. An error that will not pass is thrown. */
  pauseAfter(error: unknown, waiter: object): number {
    if (!(error instanceof PassingFailure)) throw error;
    const cause = error.message;
    if (!this.problems().includes(cause)) this.#log.warn(`waiting: ${cause}`);
    const pause = Math.min(2 * (this.#waiting.get(waiter)?.pause ?? FIRST_PAUSE / 2), LONGEST_PAUSE);
    this.#waiting.set(waiter, { cause, pause });
    return pause;
  }

  /** The waiter has got on, or has been given other work. */
  over(waiter: object, { quietly = false } = {}): void {
    if (this.#waiting.delete(waiter) && this.#waiting.size === 0 && !quietly)
      this.#log.info('the wait is over');
  }
}
