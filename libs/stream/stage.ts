import type { Topic } from '../events/index.ts';
import type { Effect, EffectResult, Performer, RequestOptions } from './effect.ts';
import type { State } from './state/index.ts';

/**
 * A step of the pipeline. It handles a batch of records, or a tick of the wall clock, by changing its state
 * and emitting records. The runtime commits the input positions, the state and the output together, or none.
 *
 * Nothing is lost to an error. A `Failure` stops the monitor, and for a `PassingFailure` one that stays up waits.
 * Any other error counts as a bug that one record or story brought out, as does a hang or a crash: the task is
 * opened anew, that one goes to `dead-letters`, and the rest go on. With `resent` among its inputs, a stage can
 * be given them again.
 */
export interface Stage {
  readonly name: string;
  /** Records of one topic and key arrive in order. There is no order between topics. */
  readonly inputs: readonly Topic[];
  readonly outputs: readonly Topic[];
  /** One task for each partition number of the inputs, or a single task that owns them all. */
  readonly tasks: 'per-partition' | 'single';
  /** Of what it keeps in its state; 1 unless given. State of a later version is refused. */
  readonly version?: number;
  /**
   * Does a bounded part of taking the state from the version `from` to the next. It gives a cursor, with which it is
   * called again, or undefined once it is done. Each call is a commit, so a kill costs one call at most.
   */
  migrate?(state: State, from: number, cursor: string | undefined): string | undefined;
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
  /** Does a bounded part of what must be done before any input, and tells whether more is left. Each call is a commit. */
  prepare?(): boolean;
  handle(inputs: readonly Input[]): void | Promise<void>;
  /**
   * Called when the task opens, and several times a second after that, between batches. When `draining`, the
   * input has run dry and whatever was held back for time must be let go.
   */
  tick?(moment: { draining: boolean }): void | Promise<void>;
  /** Whether something is held back for a later tick. A drain waits while this is so. */
  holding?(): boolean;
  /** A story that was set aside has been sent again. */
  resume?(storyId: string): void;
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
  /** Sends an input that cannot be handled to `dead-letters`, or only the part of it that is given. */
  reject(input: Input, cause: string, part?: { key: string; value: unknown }): void;
  /**
   * Does one story's share of a tick, which has no record to blame. After a bug in it, nothing of the step is kept,
   * and the story is set aside. Any other bug in a tick stops the monitor.
   */
  attempt(storyId: string, work: () => Promise<void>): Promise<void>;
  /** Such a story is not attempted until it has been sent again. */
  isSetAside(storyId: string): boolean;
  /** Says that a long computation is getting on, so that it is not taken for a hang. Writes to state say so too. */
  progress(): void;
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
