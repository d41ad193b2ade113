/** As much of the DOM as is used here. Its full types would make browser globals look available in Node.js. */
export interface Element {
  tagName: string;
  textContent: string;
  parentElement: Element | null;
  childNodes: Iterable<unknown>;
  getAttribute(name: string): string | null;
  matches(selector: string): boolean;
  closest(selector: string): Element | null;
  contains(other: Element): boolean;
  querySelector(selector: string): Element | null;
  querySelectorAll(selector: string): Iterable<Element>;
  append(...nodes: unknown[]): void;
  prepend(...nodes: unknown[]): void;
  remove(): void;
}

export const lengthOf = ({ textContent }: Element): number => textContent.replace(/\s+/g, ' ').length;

/** The words of an attribute such as `class="readMore_box"`, in lower case. */
export function wordsIn(element: Element, attribute: string): string {
  return (element.getAttribute(attribute) ?? '').replace(/(?<=[a-z])(?=[A-Z])|[-_\s]+/g, ' ').toLowerCase();
}
