import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { topics } from '../../../libs/events/index.ts';
import type { EncoderSource } from '../../../libs/models/encoder/index.ts';
import type { Telemetry } from '../../../libs/platform/telemetry/index.ts';
import { type Runtime, taskMetrics, type Watch } from '../../../libs/stream/index.ts';
import type { SqliteFile } from '../../../libs/stream/sqlite/index.ts';
import type { Desk } from '../desk/index.ts';
import type { Retries } from '../retries.ts';
import { Catalog, Finder } from './catalog/index.ts';
import { Counts } from './counts.ts';
import { Entities } from './entities.ts';
import { type Arrival, continues, follow, oldestOn } from './follower.ts';
import { emptyCache, openCache } from './format.ts';
import { History } from './history.ts';
import { Listing } from './listing.ts';
import { Marks, type Positions } from './marks.ts';
import { Meanings } from './meanings.ts';
import { Selector } from './selection.ts';
import { API_STAGE, SetAside } from './set-aside.ts';
import { Stories } from './stories.ts';
import { Translations } from './translations.ts';

const LOOK_FOR_WORK = 500;
const LOOK_FOR_EXPIRED = 600_000;

export interface ReadModelOptions {
  runtime: Runtime;
  folder: string;
  readers: readonly string[];
  desk: Desk;
  /** How long the topics keep revisions and alerts. */
  retention: number;
  encoder: EncoderSource;
  telemetry: Telemetry;
  retries: Retries;
  watch?: Watch | undefined;
  /** Closes it. */
  signal: AbortSignal;
}

/** The stream, arranged for look-up in a file that can be deleted. It follows the stream until it is closed. */
export class ReadModel {
  readonly stories: Stories;
  readonly history: History;
  readonly listing: Listing;
  readonly counts: Counts;
  readonly entities: Entities;
  readonly translations: Translations;
  /** Each is told of the records of a slice once they can be looked up. */
  readonly listeners = new Set<(slice: readonly Arrival[]) => void>();
  readonly #options: ReadModelOptions;
  readonly #file: SqliteFile;
  readonly #marks: Marks;
  readonly #setAside: SetAside;
  readonly #meanings: Meanings;
  readonly #catalog: Catalog;
  #caughtUp = false;
  /** Aborted when the file turns out to be damaged. */
  #soundness = new AbortController();
  #hasCaughtUp = false;

  constructor(options: ReadModelOptions) {
    const { folder, encoder, readers, desk, telemetry, retries, signal } = options;
    const { file, close } = openCache(folder, telemetry.log);
    signal.addEventListener('abort', close);
    this.#options = options;
    this.#file = file;
    file.onDamage = () => this.#soundness.abort();
    this.#marks = new Marks(file);
    this.#meanings = new Meanings(file, this.#marks, encoder);
    this.#catalog = new Catalog(file);
    this.stories = new Stories(file, {
      changed: (id) => this.#catalog.touch(id),
      removed: (n) => this.#meanings.remove(n),
    });
    this.translations = new Translations(file, this.stories.parts);
    this.history = new History(file);
    const selector = new Selector(
      this.#catalog,
      new Finder(file, this.#catalog),
      this.#meanings,
      desk,
      readers,
    );
    this.listing = new Listing(this.#catalog, selector, this.stories, this.#meanings);
    this.counts = new Counts(this.#catalog, selector);
    this.entities = new Entities(this.#catalog, selector, desk);
    this.#setAside = new SetAside(
      file,
      { take: (arrival) => this.#take(arrival), finish: () => this.stories.parts.index() },
      options.watch,
    );

    const { deadLetters } = taskMetrics(telemetry.metrics, API_STAGE);
    void retries.keepTrying('follow the stream', async (isWorking) => {
      // Damage ends the following, which then begins anew. A store that is closed ends it for good.
      do await this.#follow(isWorking);
      while (!signal.aborted && this.#soundness.signal.aborted);
    });
    void retries.keepTrying('take dead letters back', async (isWorking) => {
      await options.runtime.end(topics.resent);
      isWorking();
      for await (const record of options.runtime.read(topics.resent, { follow: true, signal }))
        if (!signal.aborted) this.#setAside.takeBack(record);
    });
    this.#keepDoing('encode headlines for search', LOOK_FOR_WORK, () =>
      this.#meanings.encodeSome(this.stories.parts, signal),
    );
    this.#keepDoing('remove old revisions and alerts', LOOK_FOR_EXPIRED, () => this.#expire());
    this.#keepDoing('report what it set aside', LOOK_FOR_WORK, async () => {
      const letters = await this.#setAside.report(options.runtime, signal);
      for (const { origin, cause } of letters)
        telemetry.log.error(`the API set a record of ${origin.topic} aside: ${cause}`);
      deadLetters.inc(letters.length);
      return letters.length > 0;
    });
  }

  /** Whether it has all that the stream held a moment ago. */
  get caughtUp(): boolean {
    return this.#caughtUp;
  }

  get hasCaughtUp(): boolean {
    return this.#hasCaughtUp;
  }

  get positions(): Positions {
    return this.#marks.positions;
  }

  async #follow(isWorking: () => void): Promise<void> {
    const { runtime, telemetry } = this.#options;
    if (this.#soundness.signal.aborted) {
      telemetry.log.warn(`the read model ${this.#file.path} is damaged, and is built again`);
      this.#file.renew();
      this.#soundness = new AbortController();
    }
    const signal = AbortSignal.any([this.#options.signal, this.#soundness.signal]);
    const isCurrent = await continues(runtime, this.#marks, signal);
    if (signal.aborted) return;
    if (isCurrent) this.#setAside.retry();
    else emptyCache(this.#file);
    this.#meanings.reload();
    this.#catalog.reload();
    this.#catalog.refresh();
    const onCaughtUp = () => {
      this.#caughtUp = this.#hasCaughtUp = true;
      isWorking();
    };
    const commit = this.#commit.bind(this);
    await follow({ runtime, from: this.positions, commit, onCaughtUp, signal }).finally(() => {
      this.#caughtUp = false;
    });
  }

  #take({ topic, record }: Arrival): void {
    if (topic === 'storyParts') this.stories.take(record);
    else if (topic === 'summaries') this.history.takeRevision(record);
    else this.history.takeAlert(record);
  }

  #commit(slice: readonly Arrival[], positions: Positions): void {
    this.#file.transaction(() => {
      this.#setAside.takeAll(slice);
      this.#marks.set('positions', positions);
      const last = slice.findLast(({ topic }) => topic === 'summaries')?.record;
      if (!last) return;
      const { partition, offset, time, key } = last;
      this.#marks.set('witness', { partition, offset, time, key });
    });
    this.#catalog.refresh();
    for (const listener of this.listeners) listener(slice);
  }

  /** Nothing goes that its topic still has, whatever the clock says. */
  async #expire(): Promise<boolean> {
    const { runtime, retention, signal } = this.#options;
    for (const [table, topic] of [
      ['revisions', topics.summaries],
      ['alerts', topics.alerts],
    ] as const) {
      const before = Math.min(Date.now() - retention, await oldestOn(runtime, topic, signal));
      while (!signal.aborted && this.history.expire(table, before)) await setImmediate();
    }
    return false;
  }

  /** While it is caught up. `work` gives whether more is to be done at once. */
  #keepDoing(task: string, pause: number, work: () => Promise<boolean>): void {
    const { retries, signal } = this.#options;
    const rest = (time: number) => sleep(time, undefined, { signal, ref: false });
    void retries.keepTrying(task, async (isWorking) => {
      while (!signal.aborted) {
        while (!this.#caughtUp) await rest(LOOK_FOR_WORK);
        const hasMore = await work();
        isWorking();
        await (hasMore ? setImmediate() : rest(pause));
      }
    });
  }
}
