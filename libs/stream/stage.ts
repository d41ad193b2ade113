import type { Topic } from '../events/index.ts';
import type { State } from '../state/index.ts';
import type { Effect, EffectResult, Performer, RequestOptions } from './effect.ts';

/**
 * A step of the pipeline. It handles a batch of records, or a tick of the wall clock, by changing its state
 * and emitting records. The runtime commits the input positions, the state and the output together, or none.
 *
 * A stage that throws a `Failure` stops the monitor, and loses nothing. Any other error counts as a bug that
 * one record brought out: the task is opened anew, that record goes to `dead-letters`, and the rest go on.
 * A tick has no record to blame, so any error that it lets out stops the monitor.
 */
export interface Stage {
  readonly name: string;
  /** Records of one topic and key arrive in order. There is no order between topics. */
  readonly inputs: readonly Topic[];
  readonly outputs: readonly Topic[];
  /** One task for each partition number of the inputs, or a single task that owns them all. */
  readonly tasks: 'per-partition' | 'single';
  /** The most records in one batch, where the default is too much work for one commit. */
  readonly batchSize?: number;
  /** What performs its effects. A request that has no performer in this process waits for one that has. */
  readonly performers?: readonly Performer[];
  /** What is amiss outside, such as a destination that is down, for the health check. A line each. */
  problems?(): string[];
  /**
   * Starts a task on its committed state. What the handler keeps in memory must be derived from that state:
   * after any error the handler is dropped, and the task is opened again.
   */
  open(task: Task): Handler | Promise<Handler>;
}

export interface Handler {
  handle(inputs: readonly Input[]): void | Promise<void>;
  /**
   * Called when the task opens, and several times a second after that, between batches. When `draining`, the
   * input has run dry and whatever was held back for time must be let go.
   */
  tick?(moment: { draining: boolean }): void | Promise<void>;
  /** Whether something is held back for a later tick. A drain waits while this is so. */
  holding?(): boolean;
}

/** What a handler works with. Nothing done here is seen outside before the commit. */
export interface Task {
  /** The partition that this task owns; 0 for a single task. */
  readonly partition: number;
  readonly state: State;
  /** The wall clock, in milliseconds. */
  now(): number;
  emit<T>(topic: Topic<T>, key: string, value: NoInfer<T>): void;
  /**
   * Asks for an effect. It is performed after the commit, at least once, and its result comes back once, as
   * an input whose key is `id`. It replaces a request with the same id, whose result then never comes.
   */
  request<Request>(
    effect: Effect<Request>,
    id: string,
    request: NoInfer<Request>,
    options?: RequestOptions,
  ): void;
  cancel(effect: Effect, id: string): void;
  /** Whether there is a request whose result has yet to come. */
  awaits(effect: Effect, id: string): boolean;
  /** Sends a record that cannot be handled to `dead-letters`. */
  reject(input: Input, cause: string): void;
  /** For metrics and logs: runs once this step is committed, and not if it is dropped. */
  afterCommit(action: () => void): void;
}

/** A record of an input topic, already checked against its schema, or the result of an effect. */
export interface Input<T = unknown> {
  /** The name of the topic or the effect. */
  readonly from: string;
  /** Null for a record that its producer gave none. */
  readonly key: string | null;
  readonly value: T;
  /** When it was written, by the wall clock. */
  readonly time: number;
}

/**
 * Tells inputs apart, and gives each its type.
 *
 * @example
 * for (const input of inputs) {
 *   if (isFrom(topics.feeds, input)) schedule(input.value);
 *   else if (isFrom(poll, input)) record(input.value.request, input.value.outcome);
 * }
 */
export function isFrom<T>(topic: Topic<T>, input: Input): input is Input<T>;
export function isFrom<Request, Result>(
  effect: Effect<Request, Result>,
  input: Input,
): input is Input<EffectResult<Request, Result>> & { key: string };
export function isFrom(source: { name: string }, input: Input): boolean {
  return input.from === source.name;
}
