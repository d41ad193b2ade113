import type { Topic } from '../events/index.ts';
import type { Stage } from './stage.ts';
import type { Safeguards } from './task/index.ts';

/** Topics and state, and the means to run stages on them. Its methods throw a `Failure` that names the cause. */
export interface Runtime {
  /** Writes records from outside any stage, in order for each key. They are durable once this resolves. */
  publish<T>(
    topic: Topic<T>,
    messages: readonly Message<NoInfer<T>>[],
    options?: PublishOptions,
  ): Promise<void>;
  /** Committed records, in order for each key. Those that do not fit the topic's schema are passed over. */
  read<T>(topic: Topic<T>, options: ReadOptions): AsyncIterable<StoredRecord<T>>;
  /** The cursor after which only records come that are not yet committed. */
  end(topic: Topic): Promise<Cursor>;
  /** Runs the stages, given in the order of the pipeline, until they are stopped. */
  start(stages: readonly Stage[], safeguards?: Safeguards): Promise<Running>;
  /** A line for each outage that it is waiting out. */
  problems?(): string[];
  /** Also stops what was started. */
  close(): Promise<void>;
}

export interface Message<T> {
  key: string;
  value: T;
}

export interface PublishOptions {
  /**
   * Keeps one order across keys and calls, by writing to the first partition alone. Only for a topic whose
   * stage accepts any key on any partition, as `articles` does.
   */
  inOneOrder?: boolean;
}

/** For each partition, the offset of the last record that was read. */
export type Cursor = Record<number, string>;

export interface ReadOptions {
  /** Reading begins after this. A partition that it does not name is read from the start. */
  after?: Cursor;
  /** Whether to wait for more at the end, until the signal. */
  follow: boolean;
  /** Only records whose key passes. The others cost little, as they are not decoded. */
  keys?(key: string): boolean;
  /** Ends the iteration quietly. */
  signal?: AbortSignal;
}

export interface StoredRecord<T> {
  key: string | null;
  value: T;
  time: number;
  partition: number;
  offset: string;
}

export interface Running {
  /** Resolves after a stop, and rejects when the stages cannot go on. */
  readonly done: Promise<void>;
  /**
   * Resolves when all input so far has been handled, with all that followed from it: no effect is due or under
   * way, and no handler holds anything back. Rejects if `done` does, and resolves early after a stop.
   */
  drain(): Promise<void>;
  /** Lets the steps under way commit, abandons effects to the next start, and ends. */
  stop(): Promise<void>;
  status(): Promise<StageStatus[]>;
}

export interface StageStatus {
  name: string;
  /** `starting` while state is restored; `standby` when other copies own all its tasks. */
  phase: 'starting' | 'running' | 'standby' | 'stopped';
  /** Input records not yet handled. */
  lag: number;
  /** Input records handled since the start. */
  handled: number;
  /** When the oldest step under way began, by the wall clock. */
  busySince?: number;
}
