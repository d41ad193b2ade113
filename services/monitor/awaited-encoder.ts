import { setTimeout } from 'node:timers/promises';
import { type Encoder, isModelOnDisk } from '../../libs/models/encoder/index.ts';
import { Failure, UsageError } from '../../libs/platform/errors/index.ts';
import type { Resources } from './resources.ts';

/** The stages start after this long at the latest, so that feeds are polled during a slow download. */
const HEAD_START = 20_000;
/** The disk is looked at often, as that is free. The network is tried less and less often. */
const LOOK_EVERY = 2000;
const FIRST_RETRY = 5000;
const LONGEST_RETRY = 300_000;

/** A monitor's encoder, which may be long in coming. */
export class AwaitedEncoder {
  readonly #resources: Resources;
  #encoder: Encoder | undefined;
  #cause = 'it is being fetched or opened';
  /** Resolves once the encoder is open, and rejects if no waiting can mend the cause. */
  arrival: Promise<void> = Promise.resolve();

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  readonly get = (): Encoder | undefined => this.#encoder;
  readonly whyNot = (): string => this.#cause;

  /** Throws the cause if it cannot be had now. */
  async open(): Promise<void> {
    this.#encoder = await this.#resources.openFittedEncoder();
  }

  /** Returns after the first attempt or the head start, and keeps trying for as long as it takes. */
  async openPatiently(): Promise<void> {
    const first = this.#attempt();
    this.arrival = first.then(() => this.#keepTrying());
    // Whoever waits for it hears of a failure, though they may begin to only later.
    this.arrival.catch(() => {});
    await Promise.race([first, setTimeout(HEAD_START, undefined, { ref: false })]);
  }

  async #attempt(): Promise<void> {
    try {
      await this.open();
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof UsageError || this.#resources.ending.aborted)
        throw error;
      this.#cause = error.message;
    }
  }

  async #keepTrying(): Promise<void> {
    if (this.#encoder) return;
    const { settings, ending, telemetry } = this.#resources;
    telemetry.log.warn(`the model cannot be had, and is tried for again and again: ${this.#cause}`);
    for (let delay = FIRST_RETRY; !this.#encoder; delay = Math.min(delay * 2, LONGEST_RETRY)) {
      const wasThere = isModelOnDisk(settings);
      for (let waited = 0; waited < delay && (wasThere || !isModelOnDisk(settings)); waited += LOOK_EVERY) {
        await setTimeout(LOOK_EVERY, undefined, { signal: ending });
      }
      await this.#attempt();
    }
    telemetry.log.info('the model is here');
  }
}
