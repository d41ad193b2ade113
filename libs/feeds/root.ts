import { scan } from './markup/scan.ts';
import { DIALECTS } from './xml/dialects.ts';
import { Names } from './xml/names.ts';

const ROOTS = new Set([...DIALECTS.map(({ root }) => root), 'opml', 'sitemapindex', 'html', 'head', 'body']);

/** A server's warnings may come before the document, in a few tags of their own. */
const MOST_STRAY_TAGS = 100;

/** The name of a document's root element; undefined if it has no markup at all. */
export function findRoot(text: string): string | undefined {
  const names = new Names();
  let first: string | undefined;
  let strays = 0;
  for (const token of scan(text)) {
    if (token.kind !== 'open') continue;
    const { name } = names.of(token, '');
    if (ROOTS.has(name)) return name;
    first ??= name;
    if (++strays > MOST_STRAY_TAGS) break;
  }
  return first;
}
