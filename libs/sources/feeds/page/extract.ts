import type { Limits } from '../../../platform/settings/index.ts';
import { type Element, lengthOf, wordsIn } from './dom.ts';
import { checkShape, withoutCode } from './shape.ts';
import { joinSplitBody } from './split-body.ts';
import { removeWalls } from './walls.ts';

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
  removeWalls(document.body, html);
  joinSplitBody(document.body);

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

/** What surrounds or interrupts an article, by its element. */
const ELEMENTS = 'rt, rp, figcaption, nav, aside, button, select, svg, template, [role=navigation]';

/** The same, by the words of its class. */
const CLASS_WORDS = new RegExp(
  `(^| )(${[
    'related|recommend(ed|ations?)|(read|view|see) (more|also|next)|most (read|popular)',
    'caption|credits?|copyright|(read|reading) time|date|timestamp|breadcrumbs?|tags|meta',
    'share|sharing|newsletter|subscribe|promo|advert(isement|ising)?|cookies?|author (bio|box|info)',
  ].join('|')})( |$)`,
);

/** A block with more text than this may be the article, whatever its class says. */
const LONGEST_FURNITURE = 600;

/** Removes the captions, boxes and buttons that Readability would take for part of the text. */
function removeFurniture(body: Element): void {
  for (const element of body.querySelectorAll(`${ELEMENTS}, [class]`)) {
    if (!isFurniture(element)) continue;
    if (lengthOf(element) <= LONGEST_FURNITURE) element.remove();
  }
}

function isFurniture(element: Element): boolean {
  if (element.matches(ELEMENTS)) return true;
  const words = wordsIn(element, 'class');
  // Within a paragraph, a date or a link to a related article is part of a sentence.
  return CLASS_WORDS.test(words) && !element.parentElement?.closest('p') && !element.querySelector('h1');
}
