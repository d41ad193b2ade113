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

/** As much of the DOM as is used here. Its full types would make browser globals look available in Node.js. */
interface Element {
  textContent: string;
  parentElement: Element | null;
  getAttribute(name: string): string | null;
  matches(selector: string): boolean;
  closest(selector: string): Element | null;
  querySelector(selector: string): Element | null;
  querySelectorAll(selector: string): Iterable<Element>;
  remove(): void;
}

/** Removes the captions, boxes and buttons that Readability would take for part of the text. */
export function removeFurniture(body: Element): void {
  for (const element of body.querySelectorAll(`${ELEMENTS}, [class]`)) {
    if (!isFurniture(element)) continue;
    if (element.textContent.replace(/\s+/g, ' ').length <= LONGEST_FURNITURE) element.remove();
  }
}

function isFurniture(element: Element): boolean {
  if (element.matches(ELEMENTS)) return true;
  const words = (element.getAttribute('class') ?? '')
    .replace(/(?<=[a-z])(?=[A-Z])|[-_\s]+/g, ' ')
    .toLowerCase();
  // Within a paragraph, a date or a link to a related article is part of a sentence.
  return CLASS_WORDS.test(words) && !element.parentElement?.closest('p') && !element.querySelector('h1');
}
