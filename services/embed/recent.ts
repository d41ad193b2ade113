import { type Article, articleId, fingerprint } from '../../libs/events/index.ts';
import { type State, sortable, type Table } from '../../libs/state/index.ts';

/** Some days of a large feed list, in a few megabytes. */
const CAPACITY = 50_000;

/**
 * The articles that a task passed on most recently. A repeat of one goes no further, which saves encoding it.
 * Whatever has been forgotten is passed on again, and the cluster stage knows it for a repeat.
 */
export class RecentArticles {
  readonly #known: Table<1>;
  /** A ring of fingerprints, in which each new one takes the place of the oldest. */
  readonly #ring: Table<string>;
  readonly #cursor: Table<number>;
  readonly #capacity: number;

  constructor(state: State, capacity = CAPACITY) {
    this.#known = state.table('recent');
    this.#ring = state.table('recent-ring');
    this.#cursor = state.table('recent-cursor');
    this.#capacity = capacity;
  }

  /** Remembers the article, and tells whether its id and content are new. */
  add(article: Article): boolean {
    const { title = '', text = '', provenance } = article;
    const print = fingerprint(articleId(article), title, text, provenance?.text ?? '');
    if (this.#known.has(print)) return false;
    const place = this.#cursor.get('next') ?? 0;
    const oldest = this.#ring.get(sortable(place));
    if (oldest) this.#known.delete(oldest);
    this.#known.set(print, 1);
    this.#ring.set(sortable(place), print);
    this.#cursor.set('next', (place + 1) % this.#capacity);
    return true;
  }
}
