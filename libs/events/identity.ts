import { createHash } from 'node:crypto';
import type { Article } from './article.ts';

/** Query parameters that say how a reader came to a page, not which page it is. */
const TRACKING = /^(utm_.*|fbclid|gclid)$/i;

/** A short stable name for the parts: 80 bits, in hexadecimal. */
export function fingerprint(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20);
}

/** The form that every link to one page shares; undefined for what is not an HTTP(S) address. */
export function canonicalUrl(link: string): string | undefined {
  const url = URL.parse(link);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const query = [...url.searchParams].filter(([name]) => !TRACKING.test(name)).sort();
  const path = url.pathname.replace(/\/$/, '');
  return `${url.host.replace(/^www\./, '')}${path}${query.length > 0 ? `?${new URLSearchParams(query)}` : ''}`;
}

/** An article's own id, or else one derived from its canonical URL, or else from its text. */
export function articleId({ id, url, title = '', text = '', source = '' }: Article): string {
  if (id !== undefined) return id;
  const canonical = url && canonicalUrl(url);
  return canonical ? fingerprint(canonical) : fingerprint(source, title, text);
}
