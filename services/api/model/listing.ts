import type { SqliteFile } from '../../../libs/stream/sqlite/index.ts';
import type { Filter, Paging } from '../queries.ts';
import type { Overview, StoryPage } from '../shapes.ts';
import type { Meanings } from './meanings.ts';
import { type Stories, unspaced } from './stories.ts';
import { wordQuery } from './terms.ts';

/** The cosine from which a story is about what was asked. One that has the words is at least this near. */
const NEAR = 0.45;
/** What having the very words adds to a story's cosine, and what twice the publishers add. */
const WORDS_BONUS = 0.15;
const COVERAGE_BONUS = 0.04;

const WORDS = 'words' as const;
const MEANING = 'meaning' as const;

const anyOf = (column: string, list: string) =>
  `EXISTS (SELECT 1 FROM json_each(${list}) WHERE instr(${column}, ' ' || value || ' '))`;

/** Its parameters are those of `parametersOf`. A filter that is not given passes every story. */
const PASSES = [
  anyOf('languages', '?1'),
  `NOT ${anyOf('languages', '?2')}`,
  anyOf('countries', '?3'),
  'updated >= ?4',
  'opened <= ?5',
  'changed > ?6',
  'publishers >= ?7',
  'language_count >= ?8',
  'status = ?9',
]
  .map((condition, index) => `(?${index + 1} IS NULL OR ${condition})`)
  .join(' AND ');

function parametersOf(filter: Filter) {
  const { lang, notLang, country, since, until, changedSince, minPublishers, minLanguages, status } = filter;
  const lists = [lang, notLang, country].map((list) => list && JSON.stringify(list));
  return [...lists, since, until, changedSince, minPublishers, minLanguages, status].map(
    (each) => each ?? null,
  );
}

type Found = [n: number, id: string, top: number, latest: number, publishers: number];

/** Lists of stories: filtered, searched, ordered and paged. */
export class Listing {
  readonly #sql;
  readonly #stories: Stories;
  readonly #meanings: Meanings;
  readonly #readers: readonly string[];

  constructor(file: SqliteFile, stories: Stories, meanings: Meanings, readers: readonly string[]) {
    const browse = (column: string) =>
      file.prepare<[id: string, cursor: string]>(
        `SELECT id, ${column} || '_' || n FROM stories WHERE (${column}, n) < (?10, ?11) AND ${PASSES}
       ORDER BY ${column} DESC, n DESC LIMIT ?12`,
      );
    // As one JSON value, which crosses from SQLite many times faster than thousands of rows.
    const find = (condition: string) =>
      file.prepare<[string]>(
        `SELECT json_group_array(json_array(n, id, rank, updated, publishers)) FROM stories
       WHERE ${condition} AND ${PASSES}`,
      );
    const tally = (column: string) =>
      file.prepare<[string, number]>(`SELECT ${column}, count(*) FROM stories GROUP BY 1`);
    this.#sql = {
      browse: { top: browse('rank'), latest: browse('updated'), publishers: browse('publishers') },
      count: file.prepare<[number]>(`SELECT count(*) FROM stories WHERE ${PASSES}`),
      byWords: find(
        'id IN (SELECT story FROM terms JOIN owners ON part = terms.rowid WHERE terms MATCH ?10)',
      ),
      byNumber: find('n IN (SELECT value FROM json_each(?10))'),
      languages: tally('languages'),
      countries: tally('countries'),
    };
    this.#stories = stories;
    this.#meanings = meanings;
    this.#readers = readers;
  }

  async list(query: Filter & Paging): Promise<StoryPage> {
    return query.q ? this.#search(query.q, query) : this.#browse(query);
  }

  count(filter: Filter): number {
    return this.#sql.count.get(...parametersOf(filter))?.[0] ?? 0;
  }

  facets(): Pick<Overview, 'stories' | 'languages' | 'countries'> {
    const languages = this.#sql.languages.all();
    return {
      stories: languages.reduce((sum, [, count]) => sum + count, 0),
      languages: totals(languages),
      countries: totals(this.#sql.countries.all()),
    };
  }

  /** The cursor is a place in the order, so that stories which arrive between pages shift nothing. */
  #browse(query: Filter & Paging): StoryPage {
    const { sort, limit, cursor: [value = Number.MAX_SAFE_INTEGER, n = 0] = [] } = query;
    const rows = this.#sql.browse[sort].all(...parametersOf(query), value, n, limit + 1);
    return {
      items: rows.slice(0, limit).flatMap(([id]) => this.#stories.listed(id) ?? []),
      next: rows.length > limit ? (rows[limit - 1]?.[1] ?? null) : null,
      total: this.count(query),
      searchedBy: [],
    };
  }

  /** The cursor is the number of results that were given before. */
  async #search(text: string, query: Filter & Paging): Promise<StoryPage> {
    const { by, sort, limit, cursor: [skipped = 0] = [] } = query;
    const { match, isExact } = wordQuery(text, this.#readers);
    const cosines = by === 'words' || isExact || !match ? undefined : await this.#meanings.near(text, NEAR);
    const usesWords = by !== 'meaning' || !cosines;
    const find = (statement: 'byWords' | 'byNumber', wanted: string): Found[] =>
      JSON.parse(this.#sql[statement].get(...parametersOf(query), wanted)?.[0] ?? '[]');

    const withWords = usesWords && match ? find('byWords', match) : [];
    const hasWords = new Set(withWords.map(([n]) => n));
    const near = [...(cosines?.keys() ?? [])].filter((n) => !hasWords.has(n));
    const found = [...withWords, ...find('byNumber', JSON.stringify(near))].map((row) => {
      const [n, id, rank, latest, publishers] = row;
      const fit = (cosines?.get(n) ?? NEAR) + (hasWords.has(n) ? WORDS_BONUS : 0);
      const top = cosines ? fit + COVERAGE_BONUS * Math.log2(Math.max(1, publishers)) : rank;
      return { id, top, latest, publishers, rank, foundBy: hasWords.has(n) ? WORDS : MEANING };
    });
    found.sort((a, b) => b[sort] - a[sort] || b.rank - a.rank);

    const end = Math.max(0, skipped) + limit;
    return {
      items: found.slice(end - limit, end).flatMap(({ id, foundBy }) => {
        const story = this.#stories.listed(id);
        return story ? { ...story, foundBy } : [];
      }),
      next: end < found.length ? String(end) : null,
      total: found.length,
      searchedBy: [...(usesWords ? [WORDS] : []), ...(cosines ? [MEANING] : [])],
      unencoded: cosines && this.#meanings.lacking,
    };
  }
}

function totals(rows: readonly [values: string, count: number][]): Record<string, number> {
  const sums = new Map<string, number>();
  for (const [values, count] of rows) {
    for (const value of unspaced(values)) sums.set(value, (sums.get(value) ?? 0) + count);
  }
  return Object.fromEntries([...sums].sort(([, a], [, b]) => b - a));
}
