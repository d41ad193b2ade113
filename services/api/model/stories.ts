import {
  articleCount,
  joinParts,
  partKey,
  type StoryPart,
  storyOfPart,
  toTime,
  type WholeStory,
} from '../../../libs/events/index.ts';
import { labelsOf } from '../../../libs/news/queries/index.ts';
import { bestFirst, rankOf } from '../../../libs/news/view/index.ts';
import { countryCode } from '../../../libs/platform/countries/index.ts';
import type { StoredRecord } from '../../../libs/stream/index.ts';
import type { SqliteFile } from '../../../libs/stream/sqlite/index.ts';
import type { FullStory, ListedStory, Relative, Storyline } from '../shapes.ts';
import type { CatalogEntry } from './catalog/index.ts';
import { mergesOf } from './merges.ts';
import { type Head, Parts, UNDER } from './parts.ts';
import { Storylines } from './storylines.ts';

const SOURCES_LISTED = 4;
/** Merges form no cycle, and a survivor's head shortens every chain. This only bounds the walk. */
const LONGEST_CHAIN = 100;

type Outlet = [source: string | null, country: string | null, tags: string[] | null];

const spaced = (values: readonly string[]) => ` ${values.join(' ')} `;

const unspaced = (text: string): string[] => text.split(' ').filter(Boolean);

interface Told {
  changed(id: string): void;
  removed(n: number): void;
}

/** The latest revision of each story, and where those that were merged have gone. */
export class Stories {
  readonly parts: Parts;
  readonly #storylines: Storylines;
  readonly #sql;
  readonly #told: Told;

  constructor(file: SqliteFile, told: Told) {
    this.parts = new Parts(file);
    this.#storylines = new Storylines(file, { current: (id) => this.parts.head(this.resolve(id)) });
    const columns =
      'status, rank, opened, updated, changed, publishers, language_count, entry, countries, sources, split_from';
    const values = '?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12';
    this.#sql = {
      put: file.prepare(
        `INSERT INTO stories (id, ${columns}, unencoded) VALUES (?1, ${values}, 1)
       ON CONFLICT (id) DO UPDATE SET (${columns}, unencoded) = (${values}, 1)`,
      ),
      // One that is first met at a later revision, as when the file is built again, goes by its articles' dates.
      date: file.prepare(
        `UPDATE stories SET seen = coalesce(seen, iif(?2 = 1, changed, min(changed, opened))),
         grown = iif(?3 > 0, changed, coalesce(grown, min(changed, updated))) WHERE id = ?1`,
      ),
      // As JSON, since libsql ends the process on text that decodes to half a surrogate pair.
      outlets: file.prepare<[string]>(
        `SELECT json_array(value -> '$.article.source', value -> '$.article.country', value -> '$.article.tags')
       FROM parts WHERE ${UNDER}
       GROUP BY 1 ORDER BY min(value ->> '$.article.published')`,
      ),
      get: file.prepare<[changed: number, countries: string, sources: string]>(
        'SELECT changed, countries, sources FROM stories WHERE id = ?',
      ),
      splitOff: file.prepare<[string]>(
        `SELECT id FROM stories WHERE split_from IN (SELECT ?1 UNION SELECT id FROM aliases WHERE target = ?1)
       ORDER BY n`,
      ),
      remove: file.prepare<[number]>('DELETE FROM stories WHERE id = ? RETURNING n'),
      removeRevisions: file.prepare('DELETE FROM revisions WHERE story = ?'),
      alias: file.prepare('INSERT OR IGNORE INTO aliases VALUES (?, ?)'),
      realias: file.prepare('INSERT OR REPLACE INTO aliases VALUES (?, ?)'),
      unalias: file.prepare('DELETE FROM aliases WHERE target = ?'),
      target: file.prepare<[string]>('SELECT target FROM aliases WHERE id = ?'),
    };
    this.#told = told;
  }

  /** Call it within a transaction. */
  take({ key, value, time }: StoredRecord<StoryPart | null>): void {
    if (key === null) return;
    const id = storyOfPart(key);
    this.parts.set(key, value);
    if (value?.kind === 'head') this.#revise(value.story, time);
    else if (key === partKey(id, 'head')) {
      this.#remove(id);
      this.#sql.unalias.run(id);
    }
  }

  /** The id under which the story goes on. */
  resolve(id: string): string {
    let current = id;
    for (let step = 0; step < LONGEST_CHAIN; step++) {
      const [target] = this.#sql.target.get(current) ?? [];
      if (target === undefined) break;
      current = target;
    }
    return current;
  }

  listed(id: string): ListedStory | undefined {
    const [head, row] = [this.parts.head(id), this.#sql.get.get(id)];
    if (!head || !row) return undefined;
    const { comparison, figures, changes, trimmed, ...shown } = head;
    return {
      ...shown,
      changedAt: toTime(row[0]),
      articleCount: articleCount(head),
      figureCount: figures.length,
      countries: unspaced(row[1]),
      sources: JSON.parse(row[2]),
    };
  }

  full(id: string): FullStory | undefined {
    const [story, row] = [this.parts.head(id), this.#sql.get.get(id)];
    if (!story || !row) return undefined;
    const parts = [...this.parts.of(id, 'article'), ...this.parts.of(id, 'claim')];
    const whole = joinParts([...parts, { kind: 'head', story }]) as WholeStory;
    const ties = { splits: this.#splitsOf(story), merges: mergesOf(whole.articles) };
    return { ...whole, claims: bestFirst(whole), changedAt: toTime(row[0]), ...ties };
  }

  storyline(id: string): Storyline {
    const head = this.parts.head(id);
    return head ? this.#storylines.of(head) : { items: [] };
  }

  #splitsOf({ id, splitFrom, splitCause }: Head): FullStory['splits'] {
    // A part may have absorbed the story that it came from.
    const relative = (other: string, part?: Pick<Head, 'splitCause'>): Relative | undefined => {
      const head = other === id ? undefined : this.parts.head(other);
      return head && { id: other, title: head.title, cause: (part ?? head).splitCause };
    };
    return {
      from: splitFrom === undefined ? undefined : relative(this.resolve(splitFrom), { splitCause }),
      into: this.#sql.splitOff.all(id).flatMap(([part]) => relative(part) ?? []),
    };
  }

  #revise(head: Head, changed: number): void {
    const { id, status, publishers, languages, mergedInto } = head;
    if (mergedInto !== undefined) {
      this.#remove(id);
      this.#sql.alias.run(id, mergedInto);
      return;
    }
    for (const absorbed of head.mergedFrom)
      if (!this.#hasPassedOn(absorbed, head)) this.#sql.realias.run(absorbed, id);
    this.#storylines.set(id, head.follows);
    const outlets = this.#sql.outlets.all(partKey(id, 'article')).map(([pair]): Outlet => JSON.parse(pair));
    const sources = new Set(outlets.flatMap(([source]) => source ?? []));
    const countries = new Set(outlets.flatMap(([, country]) => (country && countryCode(country)) || []));
    const articles = outlets.map(([source, country, tags]) => ({
      source: source ?? undefined,
      country: country ?? undefined,
      tags: tags ?? undefined,
    }));
    const entry: CatalogEntry = {
      labels: [...labelsOf(head, articles)],
      entities: head.about?.entities ?? [],
    };
    this.#told.changed(id);
    this.#sql.put.run(
      id,
      status,
      // A date in the future counts as the time of the revision.
      rankOf(publishers, languages.length, Math.min(Date.parse(head.updatedAt), changed)),
      Date.parse(head.openedAt),
      Date.parse(head.updatedAt),
      changed,
      publishers,
      languages.length,
      JSON.stringify(entry),
      spaced([...countries].sort()),
      JSON.stringify([...sources].slice(0, SOURCES_LISTED)),
      head.splitFrom ?? null,
    );
    this.#sql.date.run(id, head.revision, head.changes.articlesAdded.length);
  }

  /** Whether an undo has given the id to a part of the story, whose revision from before the undo comes late. */
  #hasPassedOn(absorbed: string, { id, mergedFrom }: Head): boolean {
    const [holder = id] = this.#sql.target.get(absorbed) ?? [];
    const part = holder === id || mergedFrom.includes(holder) ? undefined : this.parts.head(holder);
    return part?.splitCause === 'undo' && this.resolve(part.splitFrom ?? '') === id;
  }

  #remove(id: string): void {
    this.parts.removeStory(id);
    this.#storylines.set(id);
    this.#sql.removeRevisions.run(id);
    this.#told.changed(id);
    for (const [n] of this.#sql.remove.all(id)) this.#told.removed(n);
  }
}
