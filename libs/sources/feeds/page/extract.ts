import type { Limits } from '../../../platform/settings/index.ts';
import { removeFurniture } from './furniture.ts';
import { checkShape, withoutCode } from './shape.ts';

/** What Readability finds in a page, and the HTML that it was given. What it does not find is empty. */
export async function extract(page: string, limits: Limits) {
  const html = withBody(withoutCode(page));
  checkShape(html, limits);
  // Most commands read no page, and need not wait for these to load.
  const [{ Readability }, { parseHTML }] = await Promise.all([
    import('@mozilla/readability'),
    import('linkedom'),
  ]);
  const { document } = parseHTML(html);
  const attribute = (selector: string, name: string) => document.querySelector(selector)?.getAttribute(name);
  const canonical =
    attribute('link[rel=canonical]', 'href') ?? attribute('meta[property="og:url"]', 'content');
  const dated =
    attribute('[itemprop=datePublished]', 'content') ??
    attribute('[itemprop=datePublished], article time[datetime]', 'datetime');
  const lang = attribute('html[lang]', 'lang');
  removeFurniture(document.body);

  const found = new Readability(document).parse();
  return {
    content: found?.content ?? '',
    title: found?.title ?? '',
    description: found?.excerpt ?? '',
    siteName: found?.siteName ?? '',
    published: found?.publishedTime ?? dated ?? '',
    lang: lang ?? '',
    canonical: canonical ?? '',
    html,
  };
}

/**
 * HTML lets a page leave out `<html>` and `<body>`, or close them early. A browser mends that and linkedom does
 * not, so all of the page goes into one body. Readability finds the metadata there as well.
 */
function withBody(html: string): string {
  const root = /<html\b[^<>]*>/i.exec(html)?.[0] ?? '<html>';
  const title = /<title\b[^<>]*>[^<]*<\/title>/i.exec(html)?.[0] ?? '';
  const content = html.replace(title, '').replace(/<\/?(?:!doctype|html|head|body)(?=[\s>])[^<>]*>/gi, '');
  return `${root}<head>${title}</head><body>${content}</body></html>`;
}
