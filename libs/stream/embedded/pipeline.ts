import type { Topic } from '../../events/index.ts';
import type { Telemetry } from '../../platform/telemetry/index.ts';
import type { Running, StageStatus } from '../runtime.ts';
import type { Stage } from '../stage.ts';
import { Alarm, type Safeguards, TICK_INTERVAL } from '../task/index.ts';
import { StageLoop, type Surroundings } from './stage-loop.ts';
import type { Store } from './stage-store.ts';

/** With nothing to remove, a look is one step down an index. */
const EXPIRY_INTERVAL = 1000;

export interface PipelineOptions extends Safeguards, Store {
  retention: number;
  telemetry: Telemetry;
  /** Rung after every commit, for those who wait outside the stages. */
  changes: Alarm;
  onEnd(): void;
}

/** All the stages of one process, running side by side on one store. */
export class Pipeline implements Running {
  readonly done: Promise<void>;
  readonly #options: PipelineOptions;
  readonly #loops: StageLoop[];
  readonly #expiry = new Alarm();
  #stopping = false;
  #drains = 0;

  constructor(stages: readonly Stage[], options: PipelineOptions) {
    this.#options = options;
    const around: Surroundings = {
      ...options,
      stopping: () => this.#stopping,
      draining: (loop) => this.#drains > 0 && this.#before(loop).every((earlier) => earlier.drained),
      // Only later stages hold one back, so a topic that leads back up the pipeline cannot deadlock it.
      heldBack: (loop) =>
        this.#after(loop).some((later) => loop.stage.outputs.some((topic) => later.isBehindOn(topic))),
      changed: () => this.wake(),
    };
    this.#loops = stages.map((stage) => new StageLoop(stage, around));
    this.done = this.#runAll([...this.#loops.map((loop) => loop.run()), this.#expire()]);
    // A failure reaches whoever waits, now or later.
    this.done.catch(() => {});
  }

  wake(): void {
    for (const loop of this.#loops) loop.alarm.ring();
    this.#options.changes.ring();
  }

  /** Waits until no stage is too far behind on the topic. */
  async roomOn(topic: Topic): Promise<void> {
    await this.#until(() => !this.#loops.some((loop) => loop.isBehindOn(topic)));
  }

  async drain(): Promise<void> {
    this.#drains++;
    this.wake();
    await this.#until(() => this.#loops.every((loop) => loop.drained)).finally(() => this.#drains--);
  }

  async stop(): Promise<void> {
    this.#beginToStop();
    await Promise.allSettled([this.done]);
  }

  async status(): Promise<StageStatus[]> {
    return this.#loops.map((loop) => loop.status());
  }

  async #runAll(loops: Promise<void>[]): Promise<void> {
    try {
      await Promise.all(loops);
    } finally {
      this.#beginToStop();
      await Promise.allSettled(loops);
      this.#options.packed.end();
      this.#options.onEnd();
    }
  }

  #beginToStop(): void {
    this.#stopping = true;
    this.#expiry.ring();
    this.wake();
  }

  async #until(condition: () => boolean): Promise<void> {
    while (!this.#stopping && !condition()) await this.#options.changes.sleep(TICK_INTERVAL);
    if (this.#stopping) await this.done;
  }

  async #expire(): Promise<void> {
    const { file, packed, log, retention, patience } = this.#options;
    while (!this.#stopping) {
      let pause = EXPIRY_INTERVAL;
      try {
        if (file.transaction(() => log.expire(Date.now(), retention))) pause = 0;
        packed.settleIfDue();
        patience?.over(this);
      } catch (error) {
        if (!patience) throw error;
        pause = patience.pauseAfter(error, this);
      }
      await this.#expiry.sleep(pause);
    }
  }

  #before(loop: StageLoop): StageLoop[] {
    return this.#loops.slice(0, this.#loops.indexOf(loop));
  }

  #after(loop: StageLoop): StageLoop[] {
    return this.#loops.slice(this.#loops.indexOf(loop) + 1);
  }
}
