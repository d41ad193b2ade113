import type { Statement } from './statement.ts';

type Article = readonly Statement[];

/** How many of a story's articles hold each term, by language. */
export class Vocabulary {
  readonly #counted = new Map<Article, string>();
  readonly #articles = new Map<string, number>();
  readonly #holders = new Map<string, Map<string, number>>();

  /** Counts only what has changed since the last call: a list of statements is replaced when it changes. */
  of(byArticle: ReadonlyMap<string, Article>) {
    const current = new Set(byArticle.values());
    for (const [article, lang] of this.#counted) {
      if (current.has(article)) continue;
      this.#count(article, lang, -1);
      this.#counted.delete(article);
    }
    for (const article of current) {
      if (this.#counted.has(article)) continue;
      const lang = article[0]?.origin.lang ?? '';
      this.#count(article, lang, 1);
      this.#counted.set(article, lang);
    }
    return { articles: this.#articles, holders: this.#holders };
  }

  #count(article: Article, lang: string, change: number): void {
    const holders = this.#holders.get(lang) ?? new Map<string, number>();
    this.#holders.set(lang, holders);
    this.#articles.set(lang, (this.#articles.get(lang) ?? 0) + change);
    for (const term of new Set(article.flatMap(({ terms }) => terms))) {
      holders.set(term, (holders.get(term) ?? 0) + change);
    }
  }
}
