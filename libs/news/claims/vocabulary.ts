import { counterOf, type Frequencies } from './frequencies.ts';
import type { Statement } from './statement.ts';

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
    return (statement) => {
      const { lang } = statement.origin;
      const rarity = frequencies.rarityIn(lang);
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
