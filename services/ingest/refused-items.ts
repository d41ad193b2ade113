import { fingerprint } from '../../libs/events/index.ts';
import type { FeedItem } from '../../libs/sources/feeds/index.ts';
import type { State, Table } from '../../libs/stream/state/index.ts';

/** Past this many in one poll, as from a sitemap that has no headlines, the rest share one dead letter. */
const MOST_LETTERS = 50;

export interface Refusal {
  cause: string;
  items: FeedItem[];
}

/** The items of each feed that make no article, so that each is reported once while it is listed. */
export class RefusedItems {
  readonly #refused: Table<string[]>;

  constructor(state: State) {
    this.#refused = state.table('refused');
  }

  /** What is to be reported of a poll's items. An exact repeat of another item loses nothing. */
  newAmong(feedId: string, items: readonly FeedItem[]): Refusal[] {
    const reported = new Set(this.#refused.get(feedId));
    const refused = new Map(
      items
        .filter(({ skipped, repeats }) => skipped && repeats !== 'exactly')
        .map((item) => [fingerprint(item.article.id, item.article.title ?? ''), item]),
    );
    const fresh = [...refused].flatMap(([mark, item]) => (reported.has(mark) ? [] : item));
    if (refused.size === 0 && reported.size > 0) this.forgetFeed(feedId);
    else if (fresh.length > 0) this.#refused.set(feedId, [...refused.keys()]);

    const rest = fresh.slice(MOST_LETTERS);
    const restCause = `${rest.length} more items make no article; of the first, ${rest[0]?.skipped}`;
    return [
      ...fresh
        .slice(0, MOST_LETTERS)
        .map((item) => ({ cause: `an item makes no article: ${item.skipped}`, items: [item] })),
      ...(rest.length > 0 ? [{ cause: restCause, items: rest }] : []),
    ];
  }

  forgetFeed(feedId: string): void {
    this.#refused.delete(feedId);
  }
}
