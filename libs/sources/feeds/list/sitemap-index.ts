import type { Limits } from '../../../platform/settings/index.ts';
import { scan } from '../markup/scan.ts';
import { Entities } from '../xml/entities.ts';
import { type Entry, lineBreaks } from './listed-feed.ts';

/** The sitemaps that a sitemap index lists. */
export function* sitemapEntries(index: string, limits: Limits): Generator<Entry> {
  const entities = new Entities(limits);
  let line = 1;
  let counted = 0;
  let url: string | undefined;
  for (const token of scan(index)) {
    if (token.kind === 'open' && token.name === 'loc') {
      line += lineBreaks(index.slice(counted, token.at));
      counted = token.at;
      url = '';
    } else if (url !== undefined && 'text' in token) url += entities.decode(token.text);
    else if (url !== undefined) {
      yield { line, fields: { url } };
      url = undefined;
    }
  }
}
