import { setImmediate } from 'node:timers/promises';
import type { Topic } from '../../events/index.ts';
import type { Telemetry } from '../../platform/telemetry/index.ts';
import type { StageStatus } from '../runtime.ts';
import type { Stage } from '../stage.ts';
import { Alarm, batchSizeOf, type Commit, OpenTask, type Safeguards, TICK_INTERVAL } from '../task/index.ts';
import { StageStore, type Store } from './stage-store.ts';

/** With this many records waiting for a stage, those who feed it wait too. */
export const MAX_BACKLOG = 2000;

/** What a stage's loop needs to know of the others. */
export interface Surroundings extends Safeguards, Store {
  telemetry: Telemetry;
  stopping(): boolean;
  /** Whether a drain is wanted, and the stages before this one have nothing more to give. */
  draining(loop: StageLoop): boolean;
  /** Whether a later stage is too far behind on this one's output. */
  heldBack(loop: StageLoop): boolean;
  /** Something happened that another loop, or a waiting caller, may be able to act on. */
  changed(): void;
}

/** Runs a stage's one task, step after step. */
export class StageLoop {
  readonly stage: Stage;
  readonly alarm = new Alarm();
  readonly #around: Surroundings;
  readonly #store: StageStore;
  #task: OpenTask | undefined;
  #phase: StageStatus['phase'] = 'starting';
  #busySince: number | undefined;
  #handled = 0;
  /** It has had a draining tick, and has committed nothing since. */
  #flushed = false;

  constructor(stage: Stage, around: Surroundings) {
    this.stage = stage;
    this.#around = around;
    this.#store = new StageStore(stage, around);
  }

  async run(): Promise<void> {
    try {
      while (!this.#around.stopping()) await this.#serve().catch((error) => this.#waitOut(error));
    } finally {
      this.#phase = 'stopped';
    }
  }

  /** Whether it has nothing left to do in a drain. */
  get drained(): boolean {
    const { name, inputs } = this.stage;
    const dry = () => inputs.every((topic) => this.#around.log.lag(topic, name, 1) === 0);
    return this.#flushed && this.#busySince === undefined && this.#task?.settled === true && dry();
  }

  isBehindOn(topic: Topic): boolean {
    const { name, inputs } = this.stage;
    // While it waits for something, its input gathers on the disk, and the feeds are still polled.
    if (this.#around.patience?.isWaiting(this)) return false;
    return inputs.includes(topic) && this.#around.log.lag(topic, name, MAX_BACKLOG) === MAX_BACKLOG;
  }

  status(): StageStatus {
    const { name, inputs } = this.stage;
    const lag = inputs.reduce((sum, topic) => sum + this.#around.log.lag(topic, name), 0);
    return { name, phase: this.#phase, lag, handled: this.#handled, busySince: this.#busySince };
  }

  async #serve(): Promise<void> {
    const { telemetry, watch, patience, stopping } = this.#around;
    while (this.#store.packSome()) {
      await setImmediate();
      if (stopping()) return;
    }
    const task = await OpenTask.open({
      stage: this.stage,
      partition: 0,
      store: this.#store.state,
      write: (commit) => this.#write(commit),
      wake: () => this.alarm.ring(),
      now: () => Date.now(),
      telemetry,
      watch,
      stopping,
    });
    if (!task) return;
    this.#task = task;
    this.#phase = 'running';
    try {
      while (!stopping()) {
        const worked = await this.#step(task);
        patience?.over(this);
        // A stage that is woken lets its waker go on first, which may have work to hand to other threads.
        if (!worked) await this.alarm.sleep(TICK_INTERVAL).then(() => setImmediate());
        // Even a busy stage lets the other stages, and signals, have their turn.
        await setImmediate();
      }
    } finally {
      task.close();
    }
  }

  async #waitOut(error: unknown): Promise<void> {
    const { patience, stopping } = this.#around;
    if (!patience) throw error;
    this.#busySince = undefined;
    const until = performance.now() + patience.pauseAfter(error, this);
    while (!stopping() && performance.now() < until) await this.alarm.sleep(until - performance.now());
  }

  async #step(task: OpenTask): Promise<boolean> {
    const { name, inputs } = this.stage;
    const heldBack = this.#around.heldBack(this);
    const records = heldBack ? [] : this.#around.log.unread(inputs, name, batchSizeOf(this.stage));
    const draining = !heldBack && records.length === 0 && this.#around.draining(this);

    this.#busySince = Date.now();
    const worked = await task.step(records, { draining, heldBack });
    this.#busySince = undefined;

    const wasFlushed = this.#flushed;
    this.#flushed = !worked && (draining || wasFlushed);
    if (worked || this.#flushed !== wasFlushed) this.#around.changed();
    return worked;
  }

  /** On a full disk the same commit is tried again, so that what effects have done meanwhile is not done twice. */
  async #write(commit: Commit): Promise<void> {
    for (;;) {
      try {
        this.#store.commit(commit);
        this.#handled += commit.consumed.length;
        return;
      } catch (error) {
        if (this.#around.stopping()) throw error;
        await this.#waitOut(error);
      }
    }
  }
}
