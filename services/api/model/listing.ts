import { CHIEF_BONUS, NEAR, relevanceOf } from '../../../libs/news/queries/index.ts';
import { EVERY_STORY, type Filter, type Paging } from '../queries.ts';
import type { StoryPage } from '../shapes.ts';
import { type Catalog, firstOf, type Mask, sizeOf } from './catalog/index.ts';
import type { Meanings } from './meanings.ts';
import type { Selection, Selector } from './selection.ts';
import type { Stories } from './stories.ts';

const ORDERS = { top: 'rank', latest: 'updated', publishers: 'publishers' } as const;

const WORDS = 'words' as const;
const MEANING = 'meaning' as const;

/** Lists of stories: filtered, searched, ordered and paged. */
export class Listing {
  readonly #catalog: Catalog;
  readonly #selector: Selector;
  readonly #stories: Stories;
  readonly #meanings: Meanings;

  constructor(catalog: Catalog, selector: Selector, stories: Stories, meanings: Meanings) {
    this.#catalog = catalog;
    this.#selector = selector;
    this.#stories = stories;
    this.#meanings = meanings;
  }

  list(query: Filter & Paging): Promise<StoryPage> {
    return this.#selector.select(query, (selection) =>
      query.q ? this.#search(selection, query) : this.#browse(selection.mask, query),
    );
  }

  /** By words and names, never by meaning. */
  count(filter: Filter): number {
    return sizeOf(this.#selector.byWords(filter));
  }

  /** Tells which stories are muted now. */
  mutedNow(): (id: string) => boolean {
    const shown = this.#selector.byWords({ ...EVERY_STORY, muted: false });
    return (id) => shown[this.#catalog.slots.get(id) ?? -1] === 0;
  }

  /** The cursor is a place in the order, so that stories which arrive between pages shift nothing. */
  #browse(mask: Mask, { sort, limit, cursor }: Filter & Paging): StoryPage {
    const { n, [ORDERS[sort]]: values } = this.#catalog.figures;
    const total = sizeOf(mask);
    if (cursor) {
      const [last = 0, lastN = 0] = cursor;
      for (let slot = 0; slot < mask.length; slot++) {
        const value = values[slot] as number;
        if (value > last || (value === last && (n[slot] as number) >= lastN)) mask[slot] = 0;
      }
    }
    const slots = firstOf(mask, limit + 1, values, n);
    const end = slots[limit - 1] as number;
    return {
      items: slots.slice(0, limit).flatMap((slot) => this.#listed(slot) ?? []),
      next: slots.length > limit ? `${values[end]}_${n[end]}` : null,
      total,
      searchedBy: [],
    };
  }

  /** The cursor is the number of results that were given before. */
  #search({ mask, meaning }: Selection, query: Filter & Paging): StoryPage {
    const { by, sort, limit, cursor: [skipped = 0] = [] } = query;
    const { figures } = this.#catalog;
    const values = sort === 'top' ? this.#relevances({ mask, meaning }, query) : figures[ORDERS[sort]];
    const [end, total] = [Math.max(0, skipped) + limit, sizeOf(mask)];
    return {
      items: firstOf(mask, end, values, figures.rank)
        .slice(end - limit)
        .flatMap((slot) => {
          const story = this.#listed(slot);
          return story ? { ...story, foundBy: meaning?.byWords[slot] === 0 ? MEANING : WORDS } : [];
        }),
      next: end < total ? String(end) : null,
      total,
      searchedBy: [...(meaning && by === 'meaning' ? [] : [WORDS]), ...(meaning ? [MEANING] : [])],
      unencoded: meaning && this.#meanings.lacking,
    };
  }

  #relevances({ mask, meaning }: Selection, filter: Filter): number[] {
    const { figures } = this.#catalog;
    if (!meaning) {
      const chief = this.#selector.chiefOf(filter);
      return figures.rank.map((rank, slot) => rank + (chief[slot] ? CHIEF_BONUS : 0));
    }
    return figures.publishers.map((publishers, slot) =>
      mask[slot]
        ? relevanceOf(meaning.cosines.get(slot) ?? NEAR, meaning.byWords[slot] === 1, publishers)
        : 0,
    );
  }

  #listed(slot: number) {
    return this.#stories.listed(this.#catalog.ids[slot] as string);
  }
}
