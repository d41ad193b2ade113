import { type Article, articleId, canonicalUrl } from '../../events/index.ts';

/** Copies of one text stand near each other in an export. */
const MOST_REMEMBERED = 200_000;

/** What the id of a row with neither id nor link is made of. */
export type Words = Pick<Article, 'source' | 'title' | 'text'>;

function isNamedByWords({ id, url }: Article): boolean {
  return id === undefined && !(url && canonicalUrl(url));
}

/**
 * Stores hold ids that were derived from a row's words as they stand, and its outlet only if a plain column names it.
 * A row keeps that id, whatever else is made of it.
 */
export class WordIds {
  /** The outlet of the first row that had each id. */
  readonly #outlets = new Map<string, string | undefined>();

  /** Another outlet's copy of the same words is an article of its own, with the id that its outlet gives it. */
  settle(article: Article, words: Words): Article {
    if (!isNamedByWords(article)) return article;
    const id = articleId(words);
    if (id === articleId(article)) return article;
    if (this.#outlets.size >= MOST_REMEMBERED) this.#outlets.clear();
    if (!this.#outlets.has(id)) this.#outlets.set(id, article.source);
    return this.#outlets.get(id) === article.source ? { ...article, id } : article;
  }
}
