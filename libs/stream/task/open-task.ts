import { Failure, messageOf } from '../../errors/index.ts';
import type { Topic } from '../../events/index.ts';
import { BufferedStore, type Change, openState, type StoreReader } from '../../state/index.ts';
import type { Telemetry } from '../../telemetry/index.ts';
import type { Handler, Input, Stage } from '../stage.ts';
import { EffectRunner, type ResultInput } from './effect-runner.ts';
import { taskMetrics } from './metrics.ts';
import { batchSizeOf, decode, type Output, type RawRecord } from './records.ts';
import { StepBuffer } from './step-buffer.ts';

/** How often a runtime steps a task that has no input, in milliseconds. */
export const TICK_INTERVAL = 200;

/** To be written together, or not at all. */
export interface Commit {
  /** The input records that this commit passes, in order. */
  consumed: readonly RawRecord[];
  outputs: readonly Output[];
  changes: readonly Change[];
}

/** Returns once the commit is durable, and its changes can be read from the task's store. */
export type WriteCommit = (commit: Commit) => void | Promise<void>;

export interface TaskOptions {
  stage: Stage;
  partition: number;
  /** The committed state. */
  store: StoreReader;
  write: WriteCommit;
  /** Called when an effect's result is waiting for a step. */
  wake(): void;
  now(): number;
  telemetry: Telemetry;
}

/**
 * The half of a runtime that is the same everywhere: it runs a stage's handler, performs its effects, and
 * turns each step into a Commit. After `step` has thrown, the task must be closed.
 */
export class OpenTask {
  readonly #options: TaskOptions;
  readonly #metrics: ReturnType<typeof taskMetrics>;
  readonly #runners = new Map<string, EffectRunner>();
  #buffer!: StepBuffer;
  #handler!: Handler;
  #lastTick = 0;

  private constructor(options: TaskOptions) {
    this.#options = options;
    this.#metrics = taskMetrics(options.telemetry.metrics, options.stage.name);
  }

  /** Opens the handler on the committed state, and commits its first tick. */
  static async open(options: TaskOptions): Promise<OpenTask> {
    const task = new OpenTask(options);
    const committed = openState(new BufferedStore(options.store));
    for (const performer of options.stage.performers ?? []) {
      task.#runners.set(
        performer.effect.name,
        new EffectRunner(performer, committed, options.now, options.wake),
      );
    }
    await task.#openHandler();
    return task;
  }

  /** Whether only new input, or a time yet to come, can make it do more. */
  get settled(): boolean {
    return !this.#handler.holding?.() && ![...this.#runners.values()].some((runner) => runner.busy);
  }

  /**
   * Handles the results that are waiting and then the records, ticks if it is time, and commits. With
   * `heldBack`, results wait. Returns whether there was anything to commit.
   */
  async step(records: readonly RawRecord[], { draining = false, heldBack = false } = {}): Promise<boolean> {
    const waiting = heldBack ? [] : [...this.#runners.values()].flatMap((runner) => runner.results());
    const results = waiting.slice(0, batchSizeOf(this.#options.stage));
    if ((await this.#handle(results, records)) !== undefined) {
      await this.#handleSingly(results, records);
      return true;
    }
    if (records.length === 0 || this.#options.now() - this.#lastTick >= TICK_INTERVAL)
      await this.#tick(draining);
    return this.#commit(records);
  }

  close(): void {
    for (const runner of this.#runners.values()) runner.close();
  }

  async #openHandler(): Promise<void> {
    const { stage, partition, store, now } = this.#options;
    this.#buffer = new StepBuffer(stage, partition, store, now);
    this.#handler = await stage.open(this.#buffer);
    await this.#tick(false);
    await this.#commit([]);
  }

  async #tick(draining: boolean): Promise<void> {
    this.#lastTick = this.#options.now();
    await this.#handler.tick?.({ draining });
  }

  /** Returns the message of a bug that the inputs brought out; the handler has then been opened anew. */
  async #handle(results: readonly ResultInput[], records: readonly RawRecord[]): Promise<string | undefined> {
    for (const { from, key } of results) this.#buffer.cancel({ name: from }, key);
    const inputs = [...results, ...records.flatMap((record) => this.#admit(record))];
    try {
      if (inputs.length > 0) await this.#handler.handle(inputs);
      return undefined;
    } catch (error) {
      this.#metrics.errors.inc();
      if (error instanceof Failure) throw error;
      const { stage, telemetry } = this.#options;
      telemetry.log.debug({ err: error }, `${stage.name}: ${error instanceof Error ? error.stack : error}`);
      await this.#openHandler();
      return `unexpected error: ${messageOf(error)}`;
    }
  }

  /** Finds the inputs that bring out a bug by giving each a commit of its own. */
  async #handleSingly(results: readonly ResultInput[], records: readonly RawRecord[]): Promise<void> {
    for (const result of results) {
      // An earlier commit may have replaced its request.
      if (!this.#runners.get(result.from)?.results().includes(result)) continue;
      const bug = await this.#handle([result], []);
      if (bug !== undefined) {
        this.#buffer.cancel({ name: result.from }, result.key);
        this.#buffer.reject(result, bug);
      }
      await this.#commit([]);
    }
    for (const record of records) {
      const bug = await this.#handle([], [record]);
      if (bug !== undefined) this.#buffer.rejectRecord(record, bug);
      await this.#commit([record]);
    }
  }

  #admit(record: RawRecord): Input[] {
    const topic = this.#options.stage.inputs.find(({ name }) => name === record.topic) as Topic;
    const decoded = record.problem ? { problem: record.problem } : decode(topic, record.value);
    if ('value' in decoded) return [this.#buffer.admit(record, decoded.value)];
    this.#buffer.rejectRecord(record, decoded.problem);
    return [];
  }

  async #commit(consumed: readonly RawRecord[]): Promise<boolean> {
    const { stage, write, telemetry } = this.#options;
    const { outputs, changes, requests, rejections, actions } = this.#buffer.take();
    const anything = consumed.length + outputs.length + changes.length > 0;

    // 1. Positions, state and output become durable together. After a failure here, the step never happened.
    if (anything) await write({ consumed, outputs, changes });

    // 2. Effects start. After a failure here, the next owner finds their requests in the state.
    for (const [effect, id, request] of requests) this.#runners.get(effect)?.update(id, request);
    for (const runner of this.#runners.values()) runner.advance();

    // 3. The step is reported. A failure here costs a count or a log line.
    this.#metrics.records.inc(consumed.length);
    this.#metrics.deadLetters.inc(rejections.length);
    for (const rejection of rejections) telemetry.log.warn(`${stage.name} sent to dead-letters ${rejection}`);
    for (const action of actions) action();
    return anything;
  }
}
