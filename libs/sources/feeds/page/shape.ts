import type { Limits } from '../../../platform/settings/index.ts';
import { FeedError, tooDeep } from '../feed-error.ts';
import { isHtmlElement, VOID } from '../markup/elements.ts';
import { scan } from '../markup/scan.ts';

/**
 * Readability reads an element's text again for each of its ancestors, so its time follows the sum of all
 * elements' depths.
 */
const MOST_WORK = 1_500_000;
const MOST_ELEMENTS = 30_000;
const CHARACTERS_AN_ELEMENT = 100;

/** The open elements that a start tag ends. */
const ENDED_BY = new Map(
  Object.entries({
    p: ['p'],
    li: ['li'],
    option: ['option'],
    dd: ['dd', 'dt'],
    dt: ['dd', 'dt'],
    td: ['td', 'th'],
    th: ['td', 'th'],
    tr: ['td', 'th', 'tr'],
  }),
);

const UNPARSED = /<!--|<(script|style)(?=[\s>])/gi;

function closingOf(name: string | undefined): RegExp {
  if (!name) return /--!?>/g;
  return name.toLowerCase() === 'script' ? /<\/script\s*>/gi : /<\/style\s*>/gi;
}

/** A page without its comments and code, which are most of its bytes. Its JSON-LD stays. */
export function withoutCode(html: string): string {
  const kept: string[] = [];
  const neverClosed = new Set<string>();
  let from = 0;
  for (const { 0: start, 1: name, index } of html.matchAll(UNPARSED)) {
    if (index < from || neverClosed.has(start.toLowerCase())) continue;
    const closing = closingOf(name);
    closing.lastIndex = index;
    if (!closing.test(html)) {
      neverClosed.add(start.toLowerCase());
      continue;
    }
    const stays = /^<script[^>]*ld\+json/i.test(html.slice(index, index + 200));
    kept.push(html.slice(from, stays ? closing.lastIndex : index));
    from = closing.lastIndex;
  }
  return kept.join('') + html.slice(from);
}

/** Refuses a page that would take Readability long, before any tree is built. */
export function checkShape(html: string, limits: Limits): void {
  const open: string[] = [];
  let elements = 0;
  let work = 0;
  for (const token of scan(html)) {
    if (token.kind === 'close') {
      const index = open.lastIndexOf(token.name);
      if (index >= 0) open.length = index;
    } else if (token.kind === 'open') {
      elements++;
      work += open.length;
      while (ENDED_BY.get(token.name)?.includes(open.at(-1) ?? '')) open.pop();
      // In HTML, <div/> opens an element like any other start tag.
      const isLeaf = VOID.has(token.name) || (token.empty && !isHtmlElement(token.name));
      if (!isLeaf && open.push(token.name) > limits.feedDepth) throw tooDeep(limits);
    } else if (token.kind === 'text') work += (open.length * token.text.length) / CHARACTERS_AN_ELEMENT;
    if (elements > MOST_ELEMENTS || work > MOST_WORK) {
      throw new FeedError('limit', 'the page has too many elements to be read as an article');
    }
  }
}
