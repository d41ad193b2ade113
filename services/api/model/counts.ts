import { labelOf } from '../../../libs/news/queries/index.ts';
import type { Facets, Timeline } from '../following.ts';
import { EVERY_STORY, type Filter } from '../queries.ts';
import type { Overview } from '../shapes.ts';
import { type Catalog, type Mask, sizeOf } from './catalog/index.ts';
import { daysUpTo } from './days.ts';
import type { Selector } from './selection.ts';

/** A feed's country may be any text, of which only a code can be filtered by. */
const isCode = ([value]: [string, number]) => /^[a-z]{2}$/.test(value);

/** How many of a list's stories there are by subject, and by day. */
export class Counts {
  readonly #catalog: Catalog;
  readonly #selector: Selector;

  constructor(catalog: Catalog, selector: Selector) {
    this.#catalog = catalog;
    this.#selector = selector;
  }

  overview(): Pick<Overview, 'stories' | 'languages' | 'countries'> {
    const mask = this.#selector.byWords(EVERY_STORY);
    const countries = this.#catalog.tally('country', mask).filter(isCode);
    return {
      stories: sizeOf(mask),
      languages: Object.fromEntries(this.#catalog.tally('lang', mask)),
      countries: Object.fromEntries(countries.map(([code, count]) => [code.toUpperCase(), count])),
    };
  }

  /** Every topic and language, and the commonest of the others. */
  facets(filter: Filter, most: number): Promise<Facets> {
    return this.#selector.select(filter, ({ mask }) => {
      const counted = (field: string, limit?: number) =>
        this.#catalog.tally(field, mask, limit).map(([value, count]) => ({ value, count }));
      return {
        total: sizeOf(mask),
        topics: counted('topic'),
        countries: counted('place', most).map(({ value, count }) => ({ value: value.toUpperCase(), count })),
        entities: counted('entity', most).map(({ value: id, count }) => ({
          id,
          name: this.#catalog.entities.get(labelOf('entity', id))?.name ?? id,
          count,
        })),
        languages: counted('lang'),
        tags: counted('tag', most),
      };
    });
  }

  /** By words and names: how many stories there are, how many began after the time, and how many have grown since. */
  news(filter: Filter, since?: number): { total: number; new?: number; grown?: number } {
    const mask = this.#selector.byWords(filter);
    const total = sizeOf(mask);
    if (since === undefined) return { total };
    const after = (times: readonly number[]) => {
      let count = 0;
      for (let slot = mask.indexOf(1); slot >= 0; slot = mask.indexOf(1, slot + 1))
        if ((times[slot] as number) > since) count++;
      return count;
    };
    return { total, new: after(this.#catalog.figures.seen), grown: after(this.#catalog.figures.grown) };
  }

  /** By the day of each story's first article. */
  timeline(filter: Filter, span: Span): Promise<Timeline> {
    const days = this.days(span, filter.until);
    return this.#selector.select(filter, ({ mask }) => this.#byDay(mask, days));
  }

  /** The last days that the store has news of, which for an archive are long past. */
  days({ days, timeZone }: Span, until = Date.now()) {
    const mask = this.#selector.byWords(EVERY_STORY);
    let latest = Number.NEGATIVE_INFINITY;
    this.#catalog.figures.updated.forEach((time, slot) => {
      if (mask[slot] && time > latest) latest = time;
    });
    return daysUpTo(Number.isFinite(latest) ? Math.min(latest, until) : until, days, timeZone);
  }

  #byDay(mask: Mask, { dates, starts }: ReturnType<typeof daysUpTo>): Timeline {
    const timeline = dates.map((date) => ({ date, stories: 0 }));
    const { opened } = this.#catalog.figures;
    for (let slot = 0; slot < mask.length; slot++) {
      if (!mask[slot]) continue;
      const time = opened[slot] as number;
      let [low, high] = [-1, starts.length];
      while (high - low > 1) {
        const middle = (low + high) >> 1;
        if ((starts[middle] as number) <= time) low = middle;
        else high = middle;
      }
      const day = low < 0 ? undefined : timeline[low];
      if (day) day.stories++;
    }
    return timeline;
  }
}

export interface Span {
  days: number;
  timeZone: string;
}
