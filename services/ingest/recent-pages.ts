import { type Article, fingerprint } from '../../libs/events/index.ts';

/** A network's sign-in page answers every link in a row, so a short memory will do, and none across restarts. */
const KEPT = 200;

/** Notices one page that is served for the links of different news, whatever words it shares with them. */
export class RecentPages {
  readonly #firstItems = new Map<string, Pick<Article, 'url' | 'title'>>();

  /** Notes the page, and says whether it first came for another link under another headline. */
  cameForAnother(page: Pick<Article, 'title' | 'text'>, { url, title }: Article): boolean {
    const key = fingerprint(`${page.title}\n${page.text}`);
    const first = this.#firstItems.get(key) ?? { url, title };
    this.#firstItems.delete(key);
    this.#firstItems.set(key, first);
    const [oldest = key] = this.#firstItems.keys();
    if (this.#firstItems.size > KEPT) this.#firstItems.delete(oldest);
    return first.url !== url && first.title !== title && page.title !== title;
  }
}
