import { type Element, lengthOf } from './dom.ts';

/** How far above a block of paragraphs its fellows are sought, on a page that does not mark its article. */
const MOST_LEVELS = 4;

const kindOf = (element: Element) => `${element.tagName} ${element.getAttribute('class') ?? ''}`;

/** The kinds of the elements from one up to an ancestor. */
function pathOf(element: Element | null, top: Element): string {
  return element && element !== top ? `${pathOf(element.parentElement, top)}/${kindOf(element)}` : '';
}

function scopeOf(block: Element): Element {
  let top = block;
  for (let level = 0; level < MOST_LEVELS; level++) top = top.parentElement ?? top;
  return block.closest('article, [itemprop=articleBody]') ?? top;
}

/**
 * Adverts cut an article into blocks of one make, each in wrappers of its own, and Readability takes only the
 * largest. This moves the others' content into that one.
 */
export function joinSplitBody(body: Element): void {
  const prose = new Map<Element, number>();
  for (const paragraph of body.querySelectorAll('p')) {
    const block = paragraph.parentElement;
    if (block) prose.set(block, (prose.get(block) ?? 0) + lengthOf(paragraph));
  }
  const [main] = [...prose].sort(([, a], [, b]) => b - a)[0] ?? [];
  if (!main) return;
  const scope = scopeOf(main);
  const isFellow = (block: Element) =>
    kindOf(block) === kindOf(main) &&
    scope.contains(block) &&
    !block.contains(main) &&
    !main.contains(block) &&
    block.closest(APART) === main.closest(APART) &&
    (pathOf(block, scope) === pathOf(main, scope) ||
      (scope.matches('article') && main.getAttribute('class')));
  const blocks = [...prose.keys()].filter((block) => block === main || isFellow(block));
  const at = blocks.indexOf(main);
  for (const block of blocks.slice(0, at).reverse()) main.prepend(...block.childNodes);
  for (const block of blocks.slice(at + 1)) main.append(...block.childNodes);
}

/** What holds a text of its own. */
const APART = 'article, aside, footer, header, li, form, [class*=comment], [id*=comment], [hidden]';
