import { setImmediate } from 'node:timers/promises';
import { type Resent, type Topic, topics } from '../../events/index.ts';
import { Failure, InputError, messageOf } from '../../platform/errors/index.ts';
import type { Telemetry } from '../../platform/telemetry/index.ts';
import type { Handler, Input, Stage } from '../stage.ts';
import { BufferedStore, type Change, openState, type StoreReader } from '../state/index.ts';
import { EffectRunner, type ResultInput } from './effect-runner.ts';
import { taskMetrics } from './metrics.ts';
import { migrateSome } from './migration.ts';
import { asSent, batchSizeOf, decode, type Output, type RawRecord } from './records.ts';
import { NO_WATCH, type Watch } from './safeguards.ts';
import { STORY, StepBuffer, StoryBug } from './step-buffer.ts';

/** How often a runtime steps a task that has no input, in milliseconds. */
export const TICK_INTERVAL = 200;

/** After a hang or a crash, so many batches' worth of inputs are handled one by one. Its cause was in the first. */
const CAREFUL_BATCHES = 2;

/** To be written together, or not at all. */
export interface Commit {
  /** The input records that this commit passes, in order. */
  consumed: readonly RawRecord[];
  outputs: readonly Output[];
  changes: readonly Change[];
}

export interface TaskOptions {
  stage: Stage;
  partition: number;
  /** The committed state. */
  store: StoreReader;
  /** Returns once the commit is durable, and its changes can be read from the task's store. */
  write(commit: Commit): void | Promise<void>;
  /** Called when an effect's result is waiting for a step. */
  wake(): void;
  now(): number;
  telemetry: Telemetry;
  watch?: Watch | undefined;
  /** Once this is so, a migration is left to the next start. */
  stopping?(): boolean;
}

/**
 * The half of a runtime that is the same everywhere: it runs a stage's handler, performs its effects, and
 * turns each step into a Commit. After `step` has thrown, the task must be closed.
 */
export class OpenTask {
  readonly #options: TaskOptions;
  readonly #metrics: ReturnType<typeof taskMetrics>;
  readonly #watch: Watch;
  readonly #runners = new Map<string, EffectRunner>();
  #buffer!: StepBuffer;
  #handler!: Handler;
  #lastTick = 0;
  /** How many more inputs are to be handled one by one. */
  #careful: number;

  private constructor(options: TaskOptions) {
    this.#options = options;
    this.#metrics = taskMetrics(options.telemetry.metrics, options.stage.name);
    this.#watch = options.watch ?? NO_WATCH;
    this.#careful = this.#watch.careful ? CAREFUL_BATCHES * batchSizeOf(options.stage) : 0;
  }

  /** Brings the committed state up to date, opens the handler on it, and commits its first tick. Not after a stop. */
  static async open(options: TaskOptions): Promise<OpenTask | undefined> {
    const task = new OpenTask(options);
    try {
      task.#dropStep();
      if (!(await task.#inParts(() => migrateSome(options.stage, task.#buffer.state)))) return undefined;
      await task.#openHandler();
      if (!(await task.#inParts(() => task.#handler.prepare?.() ?? false))) return undefined;
      await task.#tickAndCommit([], false);
      task.#startEffects();
      return task;
    } catch (error) {
      task.close();
      throw error;
    }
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
    const count = results.length + records.length;
    if ((count > 0 && this.#careful > 0) || (await this.#handle(results, records)) !== undefined) {
      this.#careful -= count;
      await this.#handleSingly(results, records);
      await this.#tickAndCommit([], false);
      return true;
    }
    const isTime = records.length === 0 || Math.abs(this.#options.now() - this.#lastTick) >= TICK_INTERVAL;
    return isTime ? this.#tickAndCommit(records, draining) : this.#commit(records);
  }

  close(): void {
    for (const runner of this.#runners.values()) runner.close();
  }

  /** Commits after each part for as long as more is left. Tells whether it came to the end. */
  async #inParts(part: () => boolean): Promise<boolean> {
    while (!this.#options.stopping?.()) {
      const isMoreLeft = part();
      await this.#commit([]);
      if (!isMoreLeft) return true;
      await setImmediate();
    }
    return false;
  }

  #startEffects(): void {
    const { stage, store, now, wake } = this.#options;
    const committed = openState(new BufferedStore(store));
    for (const performer of stage.performers ?? []) {
      // One that was blamed fails from then on, and the stage deals with that as with any error.
      const guard = (id: string, work: () => Promise<unknown>) => {
        const name = this.#buffer.nameOf('perform', performer.effect.name, id);
        const blame = this.#watch.blameOf(name);
        return blame ? Promise.reject(new Error(blame)) : this.#watch.during(name, work);
      };
      const runner = new EffectRunner(performer, committed, { now, onResult: wake, guard });
      this.#runners.set(performer.effect.name, runner);
      runner.advance();
    }
  }

  #dropStep(): void {
    this.#buffer = new StepBuffer({ ...this.#options, watch: this.#watch });
  }

  async #openHandler(): Promise<void> {
    this.#dropStep();
    this.#handler = await this.#options.stage.open(this.#buffer);
  }

  /** After a story's bug, the step is dropped, and its inputs come again. */
  async #tickAndCommit(consumed: readonly RawRecord[], draining: boolean): Promise<boolean> {
    this.#lastTick = this.#options.now();
    try {
      await this.#handler.tick?.({ draining });
    } catch (error) {
      if (!(error instanceof StoryBug)) throw error;
      const cause = await this.#recoverFrom(error.cause);
      this.#buffer.setAside(error.storyId, cause);
      return this.#commit([]);
    }
    return this.#commit(consumed);
  }

  /** Returns the message of a bug that the inputs brought out; the handler has then been opened anew. */
  async #handle(results: readonly ResultInput[], records: readonly RawRecord[]): Promise<string | undefined> {
    try {
      for (const { from, key } of results) this.#buffer.cancel({ name: from }, key);
      const inputs = [...results, ...records.flatMap((record) => this.#admit(record))];
      if (inputs.length > 0) await this.#handler.handle(inputs);
      return undefined;
    } catch (error) {
      return this.#recoverFrom(error);
    }
  }

  async #recoverFrom(error: unknown): Promise<string> {
    this.#metrics.errors.inc();
    if (error instanceof Failure) throw error;
    const { stage, telemetry } = this.#options;
    telemetry.log.debug({ err: error }, `${stage.name}: ${error instanceof Error ? error.stack : error}`);
    await this.#openHandler();
    return error instanceof InputError ? error.message : `unexpected error: ${messageOf(error)}`;
  }

  /** Finds the inputs that bring out a bug, a hang or a crash, by giving each a commit of its own. */
  async #handleSingly(results: readonly ResultInput[], records: readonly RawRecord[]): Promise<void> {
    for (const result of results) {
      // An earlier commit may have replaced its request.
      if (!this.#runners.get(result.from)?.results().includes(result)) continue;
      const fault = await this.#alone([result.from, result.key], () => this.#handle([result], []));
      if (fault !== undefined) {
        // Told of an error in its place, the stage asks again when it would, and a feed is still polled.
        const outcome = { ok: false, error: new Error(fault) } as const;
        const failed = { ...result, value: { ...result.value, outcome } };
        if (!result.value.outcome.ok || (await this.#handle([failed], [])) !== undefined) {
          this.#buffer.cancel({ name: result.from }, result.key);
        }
        this.#buffer.reject(result, fault);
      }
      await this.#commit([]);
    }
    for (const record of records) {
      const place = [record.topic, String(record.partition), record.offset];
      const fault = await this.#alone(place, () => this.#handle([], [record]));
      if (fault !== undefined) this.#buffer.rejectRecord(asSent(record), fault);
      await this.#commit([record]);
    }
  }

  async #alone(input: string[], handle: () => Promise<string | undefined>): Promise<string | undefined> {
    const name = this.#buffer.nameOf(...input);
    const blame = this.#watch.blameOf(name);
    if (blame === undefined) return this.#watch.during(name, handle);
    this.#buffer.afterCommit(() => this.#watch.clear(name));
    return blame;
  }

  #admit(record: RawRecord): Input[] {
    const topic = this.#options.stage.inputs.find(({ name }) => name === record.topic) as Topic;
    const decoded = record.problem ? { problem: record.problem } : decode(topic, record.value);
    if ('problem' in decoded) this.#buffer.rejectRecord(record, decoded.problem);
    else if (topic !== topics.resent) return [this.#buffer.admit(record, decoded.value)];
    else if ((decoded.value as Resent).stage === this.#options.stage.name)
      return this.#takeBack(record, decoded.value as Resent);
    return [];
  }

  #takeBack(record: RawRecord, letter: Resent): Input[] {
    const { topic } = letter.origin;
    if (this.#options.stage.inputs.some(({ name }) => name === topic)) return this.#admit(asSent(record));
    this.#buffer.takeBack(letter);
    if (topic === STORY) this.#handler.resume?.(letter.key ?? '');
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
