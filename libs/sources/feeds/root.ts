import { scan } from './markup/scan.ts';
import { DIALECTS, Namespaces } from './xml/dialects.ts';

const ROOTS = new Set([...DIALECTS.map(({ root }) => root), 'opml', 'sitemapindex']);
const PAGE_ROOTS = new Set(['html', 'head', 'body']);

/** A server's warnings may come before the document, in a few tags of their own. */
const MOST_STRAY_TAGS = 100;

/** The name of a document's root element; undefined if it has no markup at all. */
export function findRoot(text: string): string | undefined {
  const namespaces = new Namespaces();
  let first: string | undefined;
  let page: string | undefined;
  let strays = 0;
  for (const token of scan(text)) {
    if (token.kind !== 'open') continue;
    const { name } = namespaces.of(token, '');
    // A proxy or a browser may wrap a feed in a page. RDF in a page is only its metadata.
    const isWrapped = (name === 'rss' || name === 'feed') && token.attributes.size > 0;
    if (page ? isWrapped : ROOTS.has(name)) return name;
    if (PAGE_ROOTS.has(name)) page ??= name;
    first ??= name;
    if (++strays > MOST_STRAY_TAGS) break;
  }
  return page ?? first;
}
