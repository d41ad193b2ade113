import { type Topic, topics } from '../../events/index.ts';
import { BufferedStore, type Change, openState, type State, type StoreReader } from '../../state/index.ts';
import type { Effect, RequestOptions } from '../effect.ts';
import type { Input, Stage, Task } from '../stage.ts';
import { requestsOf, type StoredRequest } from './effect-runner.ts';
import { deadLetter, encode, type Output, type RawRecord } from './records.ts';

/** All that a step did. */
export interface Buffered {
  outputs: Output[];
  changes: Change[];
  requests: [effect: string, id: string, request: StoredRequest | undefined][];
  rejections: string[];
  actions: (() => void)[];
}

type Pending = Omit<Buffered, 'changes'>;

const nothing = (): Pending => ({ outputs: [], requests: [], rejections: [], actions: [] });

/** The Task that a handler sees. It keeps what the handler does, for the commit. */
export class StepBuffer implements Task {
  readonly partition: number;
  readonly state: State;
  readonly now: () => number;
  readonly #stage: Stage;
  readonly #store: BufferedStore;
  readonly #origins = new WeakMap<Input, RawRecord>();
  #pending = nothing();

  constructor(stage: Stage, partition: number, committed: StoreReader, now: () => number) {
    this.#stage = stage;
    this.partition = partition;
    this.#store = new BufferedStore(committed);
    this.state = openState(this.#store);
    this.now = now;
  }

  emit = <T>(topic: Topic<T>, key: string, value: T): void => {
    if (!this.#stage.outputs.includes(topic)) {
      throw new Error(`stage ${this.#stage.name} does not list ${topic.name} among its outputs`);
    }
    this.#pending.outputs.push(encode(topic, key, value));
  };

  request = <Request>(
    effect: Effect<Request>,
    id: string,
    request: Request,
    options: RequestOptions = {},
  ): void => {
    const stored = { request, due: options.notBefore ?? this.now(), lane: options.lane ?? '' };
    requestsOf(this.state, effect).set(id, stored);
    this.#pending.requests.push([effect.name, id, stored]);
  };

  cancel = (effect: Effect, id: string): void => {
    requestsOf(this.state, effect).delete(id);
    this.#pending.requests.push([effect.name, id, undefined]);
  };

  awaits = (effect: Effect, id: string): boolean => requestsOf(this.state, effect).has(id);

  reject = (input: Input, cause: string): void => {
    // The result of an effect was never a record.
    const { from: topic, key, time } = input;
    const origin = this.#origins.get(input) ?? {
      topic,
      partition: this.partition,
      offset: '',
      key,
      value: null,
      time,
    };
    this.rejectRecord(origin, cause);
  };

  afterCommit = (action: () => void): void => {
    this.#pending.actions.push(action);
  };

  /** The input for a record, which can later be rejected with its origin. */
  admit(record: RawRecord, value: unknown): Input {
    const input = { from: record.topic, key: record.key, value, time: record.time };
    this.#origins.set(input, record);
    return input;
  }

  rejectRecord(record: RawRecord, cause: string): void {
    const letter = deadLetter(this.#stage.name, record, cause, this.now());
    const origin = `${record.topic}/${record.partition}/${record.offset}`;
    this.#pending.outputs.push(encode(topics.deadLetters, origin, letter));
    this.#pending.rejections.push(`${origin}: ${letter.cause}`);
  }

  take(): Buffered {
    const taken = { ...this.#pending, changes: this.#store.take() };
    this.#pending = nothing();
    return taken;
  }
}
