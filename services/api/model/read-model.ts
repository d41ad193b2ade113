import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { EncoderSource } from '../../../libs/encoder/index.ts';
import { messageOf } from '../../../libs/errors/index.ts';
import type { Runtime } from '../../../libs/stream/index.ts';
import type { Log } from '../../../libs/telemetry/index.ts';
import { type Arrival, continues, follow } from './follower.ts';
import { emptyCache, openCache } from './format.ts';
import { History } from './history.ts';
import { Listing } from './listing.ts';
import { Marks, type Positions } from './marks.ts';
import { Meanings } from './meanings.ts';
import { Stories } from './stories.ts';

const RETRY_AFTER = 5000;
const LOOK_FOR_UNENCODED = 500;

export interface ReadModelOptions {
  runtime: Runtime;
  folder: string;
  readers: readonly string[];
  /** How long the topics keep revisions and alerts. */
  retention: number;
  encoder: EncoderSource;
  log: Log;
}

/** The stream, arranged for look-up in a file that can be deleted. It follows the stream until it is closed. */
export class ReadModel {
  readonly stories: Stories;
  readonly history: History;
  readonly listing: Listing;
  /** Each is told of the records of a slice once they can be looked up. */
  readonly listeners = new Set<(slice: readonly Arrival[]) => void>();
  readonly #options: ReadModelOptions;
  readonly #cache: ReturnType<typeof openCache>;
  readonly #marks: Marks;
  readonly #meanings: Meanings;
  readonly #closing = new AbortController();
  #caughtUp = false;

  constructor(options: ReadModelOptions) {
    this.#options = options;
    this.#cache = openCache(options.folder);
    const { file } = this.#cache;
    this.#marks = new Marks(file);
    this.#meanings = new Meanings(file, this.#marks, options.encoder);
    this.stories = new Stories(file, (n) => this.#meanings.remove(n));
    this.history = new History(file);
    this.listing = new Listing(file, this.stories, this.#meanings, options.readers);
    void this.#persist('follow the stream', () => this.#follow());
    void this.#persist('encode headlines for search', () => this.#encode());
  }

  get caughtUp(): boolean {
    return this.#caughtUp;
  }

  get positions(): Positions {
    return this.#marks.positions;
  }

  close(): void {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    this.#cache.close();
  }

  async #follow(): Promise<void> {
    const { runtime } = this.#options;
    const { signal } = this.#closing;
    const isCurrent = await continues(runtime, this.#marks, signal);
    if (signal.aborted) return;
    if (!isCurrent) emptyCache(this.#cache.file);
    this.#meanings.reload();
    const onCaughtUp = () => {
      this.#caughtUp = true;
    };
    const commit = this.#commit.bind(this);
    await follow({ runtime, from: this.positions, commit, onCaughtUp, signal }).finally(() => {
      this.#caughtUp = false;
    });
  }

  #commit(slice: readonly Arrival[], positions: Positions): void {
    this.#cache.file.transaction(() => {
      for (const { topic, record } of slice) {
        if (topic === 'storyParts') this.stories.take(record);
        else if (topic === 'summaries') this.history.takeRevision(record);
        else this.history.takeAlert(record);
      }
      this.history.expire(Date.now() - this.#options.retention);
      this.#marks.set('positions', positions);
      const last = slice.findLast(({ topic }) => topic === 'summaries')?.record;
      if (last)
        this.#marks.set('witness', {
          partition: last.partition,
          offset: last.offset,
          time: last.time,
          key: last.key,
        });
    });
    for (const listener of this.listeners) listener(slice);
  }

  async #encode(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      if (this.#caughtUp && (await this.#meanings.encodeSome(this.stories.parts, signal)))
        await setImmediate();
      else await sleep(LOOK_FOR_UNENCODED, undefined, { signal, ref: false });
    }
  }

  /** A full disk or a broker that is away stops the work only for as long as it lasts. */
  async #persist(task: string, work: () => Promise<void>): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      try {
        return await work();
      } catch (error) {
        if (!signal.aborted)
          this.#options.log.warn(`the API cannot ${task}, and will try again: ${messageOf(error)}`);
        await sleep(RETRY_AFTER, undefined, { signal }).catch(() => {});
      }
    }
  }
}
