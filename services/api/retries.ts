import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../libs/platform/errors/index.ts';
import type { Log } from '../../libs/platform/telemetry/index.ts';

const RETRY_AFTER = 2000;

/** Work that a full disk or a broker that is away stops only for as long as that lasts, and what stops it now. */
export class Retries {
  readonly #log: Log;
  readonly #signal: AbortSignal;
  readonly #causes = new Map<string, string>();

  constructor(log: Log, signal: AbortSignal) {
    this.#log = log;
    this.#signal = signal;
  }

  /** A line for each task that cannot go on. */
  get problems(): string[] {
    return [...this.#causes].map(([task, cause]) => `the API cannot ${task}: ${cause}`);
  }

  /** Tries until the work is done, or the signal. Work that has no end calls `isWorking` when it gets on. */
  async keepTrying(task: string, work: (isWorking: () => void) => Promise<void> | void): Promise<void> {
    const isWorking = () => {
      if (this.#causes.delete(task)) this.#log.info(`the API can ${task} again`);
    };
    while (!this.#signal.aborted) {
      try {
        await work(isWorking);
        return isWorking();
      } catch (error) {
        if (this.#signal.aborted) return;
        const cause = messageOf(error);
        if (cause !== this.#causes.get(task))
          this.#log.warn(`the API cannot ${task}, and keeps trying: ${cause}`);
        this.#causes.set(task, cause);
        await sleep(RETRY_AFTER, undefined, { signal: this.#signal }).catch(() => {});
      }
    }
  }
}
