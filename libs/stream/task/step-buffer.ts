import { fingerprint, type Resent, type Topic, topics } from '../../events/index.ts';
import { Failure, messageOf } from '../../platform/errors/index.ts';
import type { Effect, EffectResult, RequestOptions } from '../effect.ts';
import type { Input, Stage, Task } from '../stage.ts';
import {
  BufferedStore,
  type Change,
  openState,
  type State,
  type StoreReader,
  type Table,
} from '../state/index.ts';
import { requestsOf, type StoredRequest } from './effect-runner.ts';
import { deadLetter, encode, type Output, type RawRecord } from './records.ts';
import type { Watch } from './safeguards.ts';

/** In a dead letter, it stands in place of a topic for a story that was set aside. */
export const STORY = 'story';

/** A bug in one story's share of a tick. */
export class StoryBug extends Error {
  readonly storyId: string;

  constructor(storyId: string, cause: unknown) {
    super(messageOf(cause), { cause });
    this.storyId = storyId;
  }
}

export interface BufferOptions {
  stage: Stage;
  partition: number;
  /** The committed state. */
  store: StoreReader;
  now(): number;
  watch: Watch;
}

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
  readonly progress: () => void;
  readonly #stage: Stage;
  readonly #watch: Watch;
  readonly #setAside: Table<true>;
  readonly #store: BufferedStore;
  readonly #origins = new WeakMap<Input, RawRecord>();
  #pending = nothing();

  constructor({ stage, partition, store, now, watch }: BufferOptions) {
    this.#stage = stage;
    this.#watch = watch;
    this.partition = partition;
    this.progress = () => watch.progress();
    this.#store = new BufferedStore(store, this.progress);
    this.state = openState(this.#store);
    this.#setAside = this.state.table('!set-aside');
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
    const stored = {
      request,
      asked: this.now(),
      due: options.notBefore ?? this.now(),
      lane: options.lane ?? '',
    };
    requestsOf(this.state, effect).set(id, stored);
    this.#pending.requests.push([effect.name, id, stored]);
  };

  cancel = (effect: Effect, id: string): void => {
    requestsOf(this.state, effect).delete(id);
    this.#pending.requests.push([effect.name, id, undefined]);
  };

  awaits = (effect: Effect, id: string): boolean => requestsOf(this.state, effect).has(id);

  reject = (input: Input, cause: string, part?: { key: string; value: unknown }): void => {
    const record = this.#origins.get(input);
    if (part) {
      const whole = record ?? this.#standIn(input.from, null, null);
      this.#sendLetter({ ...whole, key: part.key, value: JSON.stringify(part.value) }, cause, false);
    } else if (record) this.rejectRecord(record, cause);
    else {
      const { resendable = false } =
        this.#stage.performers?.find(({ effect }) => effect.name === input.from)?.effect ?? {};
      const { request } = input.value as EffectResult<unknown, unknown>;
      // The id of any other may be an address with a password in it.
      const [key, value] = resendable ? [input.key, JSON.stringify(request)] : [null, null];
      this.#sendLetter(this.#standIn(input.from, key, value), cause, resendable);
    }
  };

  attempt = async (storyId: string, work: () => Promise<void>): Promise<void> => {
    if (this.isSetAside(storyId)) return;
    const name = this.nameOf(STORY, storyId);
    const blame = this.#watch.blameOf(name);
    if (blame === undefined) {
      await this.#watch.during(name, work).catch((error) => {
        throw error instanceof Failure ? error : new StoryBug(storyId, error);
      });
    } else {
      this.setAside(storyId, blame);
      this.afterCommit(() => this.#watch.clear(name));
    }
  };

  isSetAside = (storyId: string): boolean => this.#setAside.has(storyId);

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
    const isSecret = this.#stage.inputs.some(
      ({ name, holdsSecrets }) => name === record.topic && holdsSecrets,
    );
    this.#sendLetter(isSecret ? { ...record, key: null, value: null } : record, cause, !isSecret);
  }

  setAside(storyId: string, cause: string): void {
    this.#setAside.set(storyId, true);
    this.#sendLetter(this.#standIn(STORY, storyId, null), cause, true);
  }

  /** Takes back the story, or asks again for the effect, that a dead letter was about. */
  takeBack({ origin: { topic: name }, key, value }: Resent): void {
    if (name === STORY) this.#setAside.delete(key ?? '');
    else this.request({ name }, key ?? '', JSON.parse(value ?? 'null'));
  }

  /** A name for a piece of this task's work, which is the same after a restart. */
  nameOf(...parts: string[]): string {
    return fingerprint(this.#stage.name, String(this.partition), ...parts);
  }

  take(): Buffered {
    const taken = { ...this.#pending, changes: this.#store.take() };
    this.#pending = nothing();
    return taken;
  }

  /** For what was never a record: a story, or the result of an effect. */
  #standIn(topic: string, key: string | null, value: string | null): RawRecord {
    return { topic, partition: this.partition, offset: '', key, value, time: this.now() };
  }

  #sendLetter(record: RawRecord, cause: string, isWhole: boolean): void {
    const resendable = isWhole && this.#stage.inputs.includes(topics.resent);
    const letter = deadLetter(this.#stage.name, record, cause, this.now(), resendable);
    const origin = `${record.topic}/${record.partition}/${record.offset}`;
    this.#pending.outputs.push(encode(topics.deadLetters, origin, letter));
    this.#pending.rejections.push(
      `${record.topic === STORY ? `story ${record.key}` : origin}: ${letter.cause}`,
    );
  }
}
