import { type Article, fingerprint } from '../../libs/events/index.ts';
import type { State, Table } from '../../libs/state/index.ts';

/** Of the items that a feed no longer lists, this many are remembered, in case they return. */
export const MOST_DEPARTED = 500;
/** And for this long, which is how long the stages after this one know an article. */
const DEPARTED_KEPT = 30 * 86_400_000;

export interface SeenItem {
  /** Of its title and text. */
  digest: string;
  seen: number;
  /** Settled when it is first seen. */
  published: string;
  /** When the feed last said that it was updated. */
  updated?: string;
  /** How often it has changed. */
  edits: number;
  /** When it was first missed in the feed. */
  departed?: number;
}

export const digestOf = ({ title = '', text = '' }: Article): string => fingerprint(title, text);

/** What each feed has listed, and which feed brought each article first. */
export class SeenItems {
  readonly #items: Table<SeenItem>;
  readonly #firstFeeds: Table<string>;

  constructor(state: State) {
    this.#items = state.table('items');
    this.#firstFeeds = state.table('first-feeds');
  }

  /** What is remembered of a feed's items by their ids, once those not `listed` have been aged. */
  recall(feedId: string, listed: ReadonlySet<string>, now: number): Map<string, SeenItem> {
    const items = this.#itemsOf(feedId);
    const absent = [...items].filter(([id]) => !listed.has(id));
    absent.sort(([, a], [, b]) => (b.departed ?? now) - (a.departed ?? now) || b.seen - a.seen);
    absent.forEach(([id, item], rank) => {
      if (item.departed === undefined) this.set(feedId, id, { ...item, departed: now });
      // Those just missed get a second chance however many they are: a feed may be empty for one poll.
      else if (rank >= MOST_DEPARTED || now - item.departed > DEPARTED_KEPT) this.#forget(feedId, id);
    });
    return items;
  }

  set(feedId: string, id: string, item: SeenItem): void {
    this.#items.set(`${feedId}/${id}`, item);
  }

  /** Whether another feed has brought the article already. */
  isTaken(feedId: string, id: string): boolean {
    return (this.#firstFeeds.get(id) ?? feedId) !== feedId;
  }

  take(feedId: string, id: string): void {
    this.#firstFeeds.set(id, feedId);
  }

  forgetFeed(feedId: string): void {
    for (const id of this.#itemsOf(feedId).keys()) this.#forget(feedId, id);
  }

  #itemsOf(feedId: string): Map<string, SeenItem> {
    const prefix = `${feedId}/`;
    return new Map(
      [...this.#items.entries({ prefix })].map(([key, item]) => [key.slice(prefix.length), item]),
    );
  }

  #forget(feedId: string, id: string): void {
    this.#items.delete(`${feedId}/${id}`);
    if (this.#firstFeeds.get(id) === feedId) this.#firstFeeds.delete(id);
  }
}
