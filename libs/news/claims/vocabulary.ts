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

interface Term {
  /** How many of the story's articles hold it. */
  holders: number;
  /** Its place in the stream's frequencies. */
  counter: number;
}

/** The terms of a story, by language. */
export class Vocabulary {
  readonly #counted = new Set<Article>();
  readonly #articles = new Map<string, number>();
  readonly #terms = new Map<string, Term>();
  readonly #termsOf = new WeakMap<Statement, Term[]>();

  /** Gives the sum of a statement's TF-IDF weights. A term's frequency is the share of articles that hold it. */
  weigher(articles: Iterable<Article>, frequencies: Frequencies): (statement: Statement) => number {
    this.#recount(new Set(articles));
    const rarities = new Map<string, (counter: number) => number>();
    return (statement) => {
      const { lang } = statement.origin;
      const rarity = rarities.get(lang) ?? frequencies.rarityIn(lang);
      rarities.set(lang, rarity);
      let sum = 0;
      for (const { holders, counter } of this.#lookUp(statement)) sum += holders * rarity(counter);
      return sum / ((this.#articles.get(lang) ?? 0) + 1);
    };
  }

  /** Counts only what has changed since the last time: an article's list is replaced when it changes. */
  #recount(current: ReadonlySet<Article>): void {
    for (const article of this.#counted) if (!current.has(article)) this.#count(article, -1);
    for (const article of current) if (!this.#counted.has(article)) this.#count(article, 1);
  }

  #count(article: Article, change: 1 | -1): void {
    if (change > 0) this.#counted.add(article);
    else this.#counted.delete(article);
    const lang = article[0]?.origin.lang ?? '';
    this.#articles.set(lang, (this.#articles.get(lang) ?? 0) + change);
    for (const term of new Set(article.flatMap((statement) => this.#lookUp(statement))))
      term.holders += change;
  }

  #lookUp(statement: Statement): Term[] {
    let terms = this.#termsOf.get(statement);
    if (terms) return terms;
    terms = statement.terms.map((stem) => {
      const key = `${statement.origin.lang} ${stem}`;
      const term = this.#terms.get(key) ?? { holders: 0, counter: counterOf(stem) };
      this.#terms.set(key, term);
      return term;
    });
    this.#termsOf.set(statement, terms);
    return terms;
  }
}
