import { type Claim, partKey, type Quote, type StoryPart, storyOfPart } from '../../../libs/events/index.ts';
import { termsOf, termsOfQuotes } from '../../../libs/news/queries/index.ts';
import type { SqliteFile } from '../../../libs/stream/sqlite/index.ts';

type Kind = StoryPart['kind'];
type PartOf<K extends Kind> = Extract<StoryPart, { kind: K }>;

export type Head = PartOf<'head'>['story'];

/** The keys that begin with ?1, which ends in a slash. A zero is the next character. */
export const UNDER = "key >= ?1 AND key < substr(?1, 1, length(?1) - 1) || '0'";

const translationKey = (story: string, name = '') => `${story}/translation/${name}`;

/** The latest record of each key of `story-parts`, with its words indexed. Write within a transaction. */
export class Parts {
  readonly #sql;

  constructor(file: SqliteFile) {
    this.#sql = {
      put: file.prepare('INSERT INTO parts (key, value) VALUES (?, ?)'),
      own: file.prepare('INSERT INTO owners VALUES (last_insert_rowid(), ?)'),
      queue: file.prepare('INSERT INTO new_terms VALUES (last_insert_rowid(), ?)'),
      index: file.prepare('INSERT INTO terms (rowid, text) SELECT part, text FROM new_terms ORDER BY part'),
      clearQueue: file.prepare('DELETE FROM new_terms'),
      unqueue: file.prepare('DELETE FROM new_terms WHERE part = ?'),
      find: file.prepare<[number]>('SELECT n FROM parts WHERE key = ?'),
      remove: file.prepare('DELETE FROM parts WHERE key = ?'),
      removeUnder: file.prepare<[number]>(`DELETE FROM parts WHERE ${UNDER} RETURNING n`),
      disown: file.prepare('DELETE FROM owners WHERE part = ?'),
      unindex: file.prepare('DELETE FROM terms WHERE rowid = CAST(? AS INTEGER)'),
      get: file.prepare<[string]>('SELECT value FROM parts WHERE key = ?'),
      under: file.prepare<[string]>(`SELECT value FROM parts WHERE ${UNDER}`),
      tagged: file.prepare<[number]>(
        `SELECT 1 FROM parts WHERE ${UNDER}
         AND EXISTS (SELECT 1 FROM json_each(parts.value, '$.article.tags') WHERE atom = ?2) LIMIT 1`,
      ),
    };
  }

  set(key: string, part: StoryPart | null): void {
    const isReplaced = this.#remove(key);
    const story = storyOfPart(key);
    // Words of an article that has left, or been corrected, must not find the story by their translation.
    if (isReplaced && key.startsWith(partKey(story, 'article')))
      this.#forget(this.#sql.removeUnder.all(translationKey(story)));
    if (part) this.#put(key, part, searchable(part));
  }

  setTranslation(story: string, name: string, text: string, lang: string): void {
    this.#remove(translationKey(story, name));
    this.#put(translationKey(story, name), text, termsOf(text, lang));
    this.index();
  }

  /** Makes the words of what was `set` searchable. Call it before the transaction ends. */
  index(): void {
    this.#sql.index.run();
    this.#sql.clearQueue.run();
  }

  translation(story: string, name: string): string | undefined {
    const row = this.#sql.get.get(translationKey(story, name));
    return row && JSON.parse(row[0]);
  }

  removeStory(id: string): void {
    this.#forget(this.#sql.removeUnder.all(`${id}/`));
  }

  head(id: string): Head | undefined {
    const row = this.#sql.get.get(partKey(id, 'head'));
    return row && JSON.parse(row[0]).story;
  }

  claim(id: string, claimId: string): Claim | undefined {
    const row = this.#sql.get.get(partKey(id, 'claim', claimId));
    return row && JSON.parse(row[0]).claim;
  }

  of<K extends Kind>(id: string, kind: K): PartOf<K>[] {
    return this.#sql.under.all(partKey(id, kind)).map(([value]) => JSON.parse(value));
  }

  /** Whether any article of the story has it. */
  hasTag(id: string, tag: string): boolean {
    return this.#sql.tagged.get(partKey(id, 'article'), tag) !== undefined;
  }

  #put(key: string, value: StoryPart | string, terms: string): void {
    this.#sql.put.run(key, JSON.stringify(value));
    this.#sql.own.run(storyOfPart(key));
    this.#sql.queue.run(terms);
  }

  #remove(key: string): boolean {
    const row = this.#sql.find.get(key);
    if (!row) return false;
    this.#sql.remove.run(key);
    this.#forget([row]);
    return true;
  }

  #forget(rows: readonly [number][]): void {
    for (const [n] of rows) {
      this.#sql.disown.run(n);
      if (this.#sql.unqueue.run(n) === 0) this.#sql.unindex.run(n);
    }
  }
}

function searchable(part: StoryPart): string {
  if (part.kind === 'article') return termsOfQuotes([{ text: part.article.title, lang: part.article.lang }]);
  const quotes: Quote[] =
    part.kind === 'claim'
      ? part.claim.evidence
      : [...Object.values(part.story.title), ...Object.values(part.story.summary).flat()];
  return termsOfQuotes(quotes);
}
