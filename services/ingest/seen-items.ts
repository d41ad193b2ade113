import { type Article, fingerprint } from '../../libs/events/index.ts';
import type { Likeness } from '../../libs/language/text/index.ts';
import type { State, Table } from '../../libs/stream/state/index.ts';

/** Of the items that a feed no longer lists, this many are remembered. No age counts: the clock may be wrong. */
export const MOST_DEPARTED = 500;

export interface SeenItem {
  /** Of its title and text. */
  digest: string;
  /** As it was last listed. Version 1 of the state has none. */
  likeness?: Likeness;
  /** The id that the feed's reader gave it, and that of its link alone, where they are not its own. */
  listedAs?: string;
  link?: string;
  /** A digest of its GUID, where that is not its link. */
  guid?: string;
  /** These four are settled when it is first seen. */
  seen: number;
  published: string;
  undated?: true;
  firstPoll?: true;
  /** When the feed last said that it was updated. */
  updated?: string;
  /** How often it has changed. */
  edits: number;
  /** Set once it is missed in the feed, and higher for those that were missed later. */
  departed?: number;
}

/** A feed's items by their articles' ids. */
export type KnownItems = ReadonlyMap<string, SeenItem>;

export const digestOf = ({ title = '', text = '' }: Article): string => fingerprint(title, text);

/** What each feed has listed, and which feed brought each article first. */
export class SeenItems {
  readonly #items: Table<SeenItem>;
  readonly #firstFeeds: Table<string>;

  constructor(state: State) {
    this.#items = state.table('items');
    this.#firstFeeds = state.table('first-feeds');
  }

  of(feedId: string): KnownItems {
    const prefix = `${feedId}/`;
    return new Map(
      [...this.#items.entries({ prefix })].map(([key, item]) => [key.slice(prefix.length), item]),
    );
  }

  get(feedId: string, id: string): SeenItem | undefined {
    return this.#items.get(`${feedId}/${id}`);
  }

  set(feedId: string, id: string, item: SeenItem): void {
    this.#items.set(`${feedId}/${id}`, item);
  }

  /** Notes which items are no longer `listed`, and forgets the oldest, unless their ids are still `inUse`. */
  age(feedId: string, known: KnownItems, listed: ReadonlySet<string>, inUse: ReadonlySet<string>): void {
    const absent = [...known].filter(([id]) => !listed.has(id));
    const turn = absent.reduce((last, [, { departed = 0 }]) => Math.max(last, departed), 0) + 1;
    absent.sort(([, a], [, b]) => (b.departed ?? turn) - (a.departed ?? turn) || b.seen - a.seen);
    absent.forEach(([id, item], rank) => {
      if (item.departed === undefined) this.set(feedId, id, { ...item, departed: turn });
      // Those just missed get a second chance however many they are: a feed may be empty for one poll.
      else if (rank >= MOST_DEPARTED && !inUse.has(id)) this.#forget(feedId, id);
    });
  }

  /** The other feed that has brought the article already, if one has. */
  takenBy(feedId: string, id: string): string | undefined {
    const first = this.#firstFeeds.get(id);
    return first === feedId ? undefined : first;
  }

  take(feedId: string, id: string): void {
    this.#firstFeeds.set(id, feedId);
  }

  forgetFeed(feedId: string): void {
    for (const id of this.of(feedId).keys()) this.#forget(feedId, id);
  }

  #forget(feedId: string, id: string): void {
    this.#items.delete(`${feedId}/${id}`);
    if (this.#firstFeeds.get(id) === feedId) this.#firstFeeds.delete(id);
  }
}
