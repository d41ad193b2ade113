import {
  asksForRoutine,
  bareWordsIn,
  type Context,
  chiefLabelsOf,
  compile,
  descriptionIn,
  hasWord,
  labelOf,
  parseQuery,
  type Query,
  queryOfFilters,
  ROUTINE,
  type Test,
} from '../../../libs/news/queries/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import type { Desk } from '../desk/index.ts';
import type { Filter } from '../queries.ts';
import type { Catalog, Figure, Finder, Mask } from './catalog/index.ts';
import type { Meanings } from './meanings.ts';

/** The stories that a filter means. Its masks hold until the next `await`. */
export interface Selection {
  mask: Mask;
  /** In a search by meaning: the cosine of each slot that is near, and the stories that have the very words. */
  meaning?: { cosines: Map<number, number>; byWords: Mask };
}

const NOTHING: Query = { kind: 'any', of: [] };

/** Turns filters into the stories that pass them. */
export class Selector {
  readonly #catalog: Catalog;
  readonly #finder: Finder;
  readonly #meanings: Meanings;
  readonly #desk: Desk;
  readonly #readers: readonly string[];

  constructor(catalog: Catalog, finder: Finder, meanings: Meanings, desk: Desk, readers: readonly string[]) {
    this.#catalog = catalog;
    this.#finder = finder;
    this.#meanings = meanings;
    this.#desk = desk;
    this.#readers = readers;
  }

  get #context(): Context {
    return { readers: this.#readers, names: this.#desk.names };
  }

  /** `use` must be done with the selection when it returns. */
  async select<T>(filter: Filter, use: (selection: Selection) => T): Promise<T> {
    const query = queryOf(filter);
    const description = query && this.#descriptionOf(query, filter);
    const near = description && (await this.#meanings.near(description.text));
    if (!query || !description || !near) return use({ mask: this.byWords(filter) });

    const passing = this.#passing(filter, query);
    const byWords = filter.by === 'meaning' ? this.#catalog.none() : this.#narrow(passing.slice(), query);
    const eligible = this.#narrow(passing, description.rest);
    const [mask, cosines] = [byWords.slice(), new Map<number, number>()];
    this.#catalog.figures.n.forEach((n, slot) => {
      const cosine = eligible[slot] ? near.get(n) : undefined;
      if (cosine === undefined) return;
      cosines.set(slot, cosine);
      mask[slot] = 1;
    });
    return use({ mask, meaning: { cosines, byWords } });
  }

  /** Without meaning, which needs the encoder. */
  byWords(filter: Filter): Mask {
    const query = queryOf(filter);
    const mask = this.#passing(filter, query);
    return query ? this.#narrow(mask, query) : mask;
  }

  /** The stories that are chiefly about a name which the filter's `q` has. */
  chiefOf(filter: Filter): Mask {
    const query = queryOf(filter);
    const labels = query ? chiefLabelsOf(compile(query, this.#context)) : [];
    return this.#finder.narrow(this.#catalog.all(), { kind: 'labels', labels, why: '' });
  }

  #descriptionOf(query: Query, { by }: Filter) {
    if (by !== 'both') return by === 'meaning' ? bareWordsIn(query) : undefined;
    return descriptionIn(query, this.#context, (id) => this.#catalog.entities.get(labelOf('entity', id)));
  }

  #narrow(mask: Mask, query: Query): Mask {
    return this.#finder.narrow(mask, compile(query, this.#context));
  }

  /** By all of the filter but its `q`. */
  #passing(filter: Filter, query: Query | undefined): Mask {
    const watch = filter.watch === undefined ? undefined : this.#queryOfWatch(filter.watch);
    this.#catalog.refresh();
    const mask = this.#catalog.all();
    for (const [figure, least, most] of boundsOf(filter)) {
      if (least === undefined && most === undefined) continue;
      const [values, from, to] = [this.#catalog.figures[figure], least ?? -Infinity, most ?? Infinity];
      for (let slot = 0; slot < mask.length; slot++)
        if ((values[slot] as number) < from || (values[slot] as number) > to) mask[slot] = 0;
    }
    const leftOut: Test[] = [];
    if (filter.routine === false && ![query, watch].some((each) => each && asksForRoutine(each)))
      leftOut.push({ kind: 'labels', labels: [ROUTINE], why: '' });
    if (filter.muted === false) leftOut.push(this.#desk.muted);
    if (filter.notLang) leftOut.push(compile(queryOfFilters({ languages: filter.notLang }), this.#context));
    if (leftOut.length > 0) this.#finder.narrow(mask, { kind: 'not', of: { kind: 'any', of: leftOut } });
    this.#narrow(mask, queryOfFilters({ languages: filter.lang, countries: filter.country }));
    return watch ? this.#narrow(mask, watch) : mask;
  }

  #queryOfWatch(name: string): Query {
    const watch = this.#desk.watch(name);
    if (!watch) throw new UsageError(`there is no watch named ${name}`);
    return parseQuery(watch.query);
  }
}

function queryOf({ q }: Filter): Query | undefined {
  if (!q) return undefined;
  return hasWord(q) ? parseQuery(q) : NOTHING;
}

function boundsOf(filter: Filter): [figure: Figure, least: number | undefined, most?: number | undefined][] {
  const after = (time: number | undefined) => (time === undefined ? undefined : time + 1);
  const closed = filter.status && Number(filter.status === 'closed');
  return [
    ['updated', filter.since],
    ['opened', undefined, filter.until],
    ['changed', after(filter.changedSince)],
    ['seen', after(filter.newSince)],
    ['grown', after(filter.grownSince)],
    ['publishers', filter.minPublishers],
    ['language_count', filter.minLanguages],
    ['closed', closed, closed],
  ];
}
