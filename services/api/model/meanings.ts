import { setTimeout as sleep } from 'node:timers/promises';
import { fingerprint, type Headline } from '../../../libs/events/index.ts';
import { type Encoder, type EncoderSource, vectorsOfHeadlines } from '../../../libs/models/encoder/index.ts';
import { leastCosineFor, NONSENSE } from '../../../libs/news/queries/index.ts';
import type { SqliteFile } from '../../../libs/stream/sqlite/index.ts';
import { meanVector } from '../../../libs/vectors/dense/index.ts';
import {
  type Direction,
  directionOf,
  products,
  toDirection,
} from '../../../libs/vectors/projection/index.ts';
import type { Marks } from './marks.ts';
import type { Parts } from './parts.ts';

/** A story's first headlines stand for it, so its vector stops changing once it has this many. */
const HEADLINES = 8;
const STORIES_AT_ONCE = 32;
/** A search waits no longer for a busy encoder, and goes by words alone. */
const TIMEOUT = 3000;

/** A vector for each story, a byte a dimension, by its number in the read model. */
export class Meanings {
  readonly #file: SqliteFile;
  readonly #sql;
  readonly #marks: Marks;
  readonly #encoder: EncoderSource;
  /** Loaded by the first search. */
  #directions: Map<number, Direction> | undefined;

  constructor(file: SqliteFile, marks: Marks, encoder: EncoderSource) {
    this.#file = file;
    this.#sql = {
      due: file.prepare<[n: number, id: string, headlines: string | null]>(
        `SELECT n, id, headlines FROM stories LEFT JOIN vectors ON story = n WHERE unencoded
       ORDER BY rank DESC LIMIT ${STORIES_AT_ONCE}`,
      ),
      lacking: file.prepare<[number]>(
        'SELECT count(*) FROM stories WHERE unencoded AND n NOT IN (SELECT story FROM vectors)',
      ),
      done: file.prepare('UPDATE stories SET unencoded = 0 WHERE n = ?'),
      put: file.prepare('INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)'),
      remove: file.prepare('DELETE FROM vectors WHERE story = ?'),
      all: file.prepare<[n: number, bytes: ArrayBuffer]>('SELECT story, bytes FROM vectors'),
    };
    this.#marks = marks;
    this.#encoder = encoder;
  }

  /** How many stories have no vector yet. */
  get lacking(): number {
    return this.#sql.lacking.get()?.[0] ?? 0;
  }

  remove(n: number): void {
    this.#sql.remove.run(n);
    this.#directions?.delete(n);
  }

  /** After the file was changed behind its back. */
  reload(): void {
    this.#directions = undefined;
  }

  /** Encodes a few of the stories that changed, the best ranked first. Returns whether there were any. */
  async encodeSome(parts: Parts, signal: AbortSignal): Promise<boolean> {
    const encoder = this.#encoderInUse();
    if (!encoder) return false;
    const due = this.#sql.due.all().map(async ([n, id, before]) => {
      const headlines = headlinesOf(parts, id);
      const digest = digestOf(headlines);
      const vectors =
        digest === before ? [] : await vectorsOfHeadlines(encoder, headlines, { background: true });
      return { n, id, digest, vectors: vectors.filter((vector) => vector !== undefined) };
    });
    const encoded = await Promise.all(due);
    if (signal.aborted || encoded.length === 0) return false;
    this.#file.transaction(() => {
      // One that changed meanwhile stays due, and one that has gone gets no vector.
      for (const { n, digest, vectors } of encoded.filter(
        ({ id, digest }) => digest === digestOf(headlinesOf(parts, id)),
      )) {
        if (this.#sql.done.run(n) === 0 || vectors.length === 0) continue;
        const direction = toDirection(meanVector(vectors));
        this.#sql.put.run(n, digest, Buffer.from(direction.values.buffer));
        this.#directions?.set(n, direction);
      }
    });
    return true;
  }

  /** The stories that are near the text, with their cosines. Undefined while the encoder cannot be had. */
  async near(text: string): Promise<Map<number, number> | undefined> {
    const encoding = this.#encoderInUse()?.encode([text, ...NONSENSE]);
    const answer = await Promise.race([
      encoding?.catch(() => undefined),
      sleep(TIMEOUT, undefined, { ref: false }),
    ]);
    if (!answer?.[0]) return undefined;
    const [vagueness = 0] = products(answer[0], [toDirection(meanVector(answer.slice(1)))]);
    const least = leastCosineFor(vagueness);
    this.#directions ??= new Map(
      this.#sql.all.all().map(([n, bytes]) => [n, directionOf(new Int8Array(bytes))]),
    );
    const found = new Map<number, number>();
    const cosines = products(answer[0], [...this.#directions.values()]);
    [...this.#directions.keys()].forEach((n, index) => {
      const cosine = cosines[index] as number;
      if (cosine >= least) found.set(n, cosine);
    });
    return found;
  }

  /** The encoder, once the vectors of any other are gone. */
  #encoderInUse(): Encoder | undefined {
    const encoder = this.#encoder();
    if (!encoder || this.#marks.get('encoder') === encoder.name) return encoder;
    this.#file.transaction(() => {
      this.#file.exec('DELETE FROM vectors; UPDATE stories SET unencoded = 1 WHERE NOT unencoded');
      this.#marks.set('encoder', encoder.name);
    });
    this.reload();
    return encoder;
  }
}

function headlinesOf(parts: Parts, id: string): Headline[] {
  const articles = parts.of(id, 'article').filter(({ article }) => article.title);
  articles.sort((a, b) => Date.parse(a.article.published) - Date.parse(b.article.published));
  const distinct = new Map(articles.map(({ article: { title }, meaning }) => [title, { title, meaning }]));
  if (distinct.size > 0) return [...distinct.values()].slice(0, HEADLINES);
  return Object.values(parts.head(id)?.title ?? {}).map(({ text }) => ({ title: text }));
}

function digestOf(headlines: readonly Headline[]): string {
  return fingerprint(...headlines.map(({ title }) => title));
}
