import { formatDuration } from '../../../platform/settings/index.ts';
import type { Access } from './access.ts';
import { KafkaFailure } from './failure.ts';

/** A transaction that is still being completed clears in a few milliseconds, so the first pause is short. */
const FIRST_PAUSE = 5;
const LONGEST_PAUSE = 1000;
/** Shorter trouble, such as the election of a leader, is not worth a warning, and a stop waits it out. */
const BRIEF = 5000;
const WARN_EVERY = 30_000;

/** Every task of a process meets the same outage, and one of them is enough to report it. */
const lastWarnings = new WeakMap<Access, number>();

/** The outages of requests that are still being tried, the oldest first. */
const ongoing = new WeakMap<Access, Set<Outage>>();

/** The longest outage that a request is waiting out, unless it is brief. */
export function longestOutage(access: Access): { lasted: number; cause: string } | undefined {
  const [oldest] = ongoing.get(access) ?? [];
  return oldest && oldest.lasted > BRIEF ? oldest : undefined;
}

/** A run of failures, which may last as long as the setting allows. */
export class Outage {
  /** The message of the latest failure. */
  cause = '';
  readonly #access: Access;
  /** Not by the wall clock, so that setting it ends no process. */
  readonly #since = performance.now();
  #failures = 0;

  constructor(access: Access) {
    this.#access = access;
  }

  /** One that `longestOutage` knows of, until its `end`. */
  static begin(access: Access): Outage {
    const outage = new Outage(access);
    ongoing.set(access, (ongoing.get(access) ?? new Set()).add(outage));
    return outage;
  }

  get lasted(): number {
    return performance.now() - this.#since;
  }

  end(): void {
    ongoing.get(this.#access)?.delete(this);
  }

  /** How long to pause before the next try. Throws once the outage has lasted too long. */
  pauseAfter(failure: Error): number {
    const { outageLimit, log, ending } = this.#access;
    const now = performance.now();
    const { lasted } = this;
    this.cause = failure.message;
    if (lasted > outageLimit) {
      const limit = `${formatDuration(outageLimit)} (kafka.outageLimit)`;
      throw new KafkaFailure(`gave up after ${limit}: ${failure.message}`, { cause: failure });
    }
    if (lasted > BRIEF && ending?.aborted) throw new KafkaFailure(failure.message, { cause: failure });
    if (lasted > BRIEF && now - (lastWarnings.get(this.#access) ?? -WARN_EVERY) > WARN_EVERY) {
      lastWarnings.set(this.#access, now);
      log.warn(`still trying: ${failure.message}`);
    }
    return Math.min(FIRST_PAUSE * 2 ** this.#failures++, LONGEST_PAUSE);
  }
}
