import { hashText } from '../../language/text/index.ts';
import { bytes, type State, type Table } from '../../stream/state/index.ts';
import type { Statement } from './statement.ts';

/** Words share this many counters in each language, so that the table never grows. */
const COUNTERS = 8192;
/** At this many articles all counts are halved, so that last year's news fades. */
const MOST_ARTICLES = 4096;
/** A young stream is taken to have seen this many articles more, none of which held the word. */
const PRIOR_ARTICLES = 100;
/** Of each count plus one. Every term of a story is weighed at each revision. */
const LOGARITHMS = Float64Array.from({ length: MOST_ARTICLES + 1 }, (_, count) => Math.log1p(count));

/** In how many of the stream's articles each word stands, by language. The last counter counts the articles. */
export class Frequencies {
  readonly #table: Table<Uint8Array>;
  readonly #counts = new Map<string, Uint16Array>();

  constructor(state: State) {
    this.#table = state.table('word-frequencies', bytes);
  }

  learn(lang: string, terms: readonly string[]): void {
    const counts = this.#countsOf(lang);
    for (const at of new Set([COUNTERS, ...terms.map(counterOf)])) counts[at] = (counts[at] ?? 0) + 1;
    if (counts[COUNTERS] === MOST_ARTICLES) counts.set(counts.map((count) => count >> 1));
    this.#table.set(lang, new Uint8Array(counts.slice().buffer));
  }

  /** By counter: from 1 for a word never seen, towards 0 for one in every article. All are near 1 at first. */
  rarityIn(lang: string): (counter: number) => number {
    const counts = this.#countsOf(lang);
    const scale = Math.log((counts[COUNTERS] ?? 0) + PRIOR_ARTICLES);
    return (counter) => 1 - (LOGARITHMS[counts[counter] as number] as number) / scale;
  }

  #countsOf(lang: string): Uint16Array {
    let counts = this.#counts.get(lang);
    if (!counts) {
      const stored = this.#table.get(lang);
      counts = stored ? new Uint16Array(new Uint8Array(stored).buffer) : new Uint16Array(COUNTERS + 1);
      this.#counts.set(lang, counts);
    }
    return counts;
  }
}

export function counterOf(term: string): number {
  return (hashText(term) >>> 8) % COUNTERS;
}

type Article = readonly Statement[];

/** A statement's terms, by their numbers in its story. */
export interface Terms {
  lang: string;
  numbers: number[];
}

/** The terms of a story, by language. */
export class Vocabulary {
  readonly #current: ReadonlyMap<string, Article>;
  readonly #counted = new Map<string, Article>();
  readonly #changed: Set<string>;
  readonly #articles = new Map<string, number>();
  readonly #numbers = new Map<string, number>();
  /** By a term's number: how many of the story's articles hold it, and its place in the stream's frequencies. */
  readonly #holders: number[] = [];
  readonly #counters: number[] = [];

  /** `changed` is kept filled with the ids of the articles that it has yet to count. */
  constructor(articles: ReadonlyMap<string, Article>, changed: Set<string>) {
    this.#current = articles;
    this.#changed = changed;
  }

  termsOf({ terms, origin: { lang } }: Statement): Terms {
    const numbers = terms.map((stem) => {
      const key = `${lang} ${stem}`;
      if (!this.#numbers.has(key)) {
        this.#numbers.set(key, this.#holders.push(0) - 1);
        this.#counters.push(counterOf(stem));
      }
      return this.#numbers.get(key) as number;
    });
    return { lang, numbers };
  }

  /** Gives the sum of a statement's TF-IDF weights. A term's frequency is the share of articles that hold it. */
  weigher(frequencies: Frequencies): (terms: Terms) => number {
    this.#recount();
    const rarities = new Map<string, (counter: number) => number>();
    const [holders, counters] = [this.#holders, this.#counters];
    return ({ lang, numbers }) => {
      if (!rarities.has(lang)) rarities.set(lang, frequencies.rarityIn(lang));
      const rarity = rarities.get(lang) as (counter: number) => number;
      let sum = 0;
      for (const term of numbers) sum += (holders[term] as number) * rarity(counters[term] as number);
      return sum / ((this.#articles.get(lang) ?? 0) + 1);
    };
  }

  #recount(): void {
    for (const id of this.#changed) {
      const [before, now] = [this.#counted.get(id), this.#current.get(id)];
      if (before) this.#count(before, -1);
      this.#counted.delete(id);
      if (!now) continue;
      this.#count(now, 1);
      this.#counted.set(id, now);
    }
    this.#changed.clear();
  }

  #count(article: Article, change: 1 | -1): void {
    const lang = article[0]?.origin.lang ?? '';
    this.#articles.set(lang, (this.#articles.get(lang) ?? 0) + change);
    for (const term of new Set(article.flatMap((statement) => this.termsOf(statement).numbers)))
      (this.#holders[term] as number) += change;
  }
}
