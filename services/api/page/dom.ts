import { forDisplay } from '../../../libs/platform/display/index.ts';

export type Child = Node | string | false | undefined | readonly Child[];

type Listeners = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => void;
};
type Attributes =
  Listeners | Record<string, string | number | boolean | undefined | ((event: never) => void)>;
type Tag = keyof HTMLElementTagNameMap;
type TagIn<Selector> = Selector extends `${infer Name extends Tag}.${string}` ? Name : Selector & Tag;

/** The attributes that a person sees or hears. */
const SHOWN = new Set(['title', 'aria-label']);

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (!child) return [];
  return [typeof child === 'string' ? forDisplay(child) : (child as Node)];
}

const isAttributes = (given: Attributes | Child): given is Attributes => given?.constructor === Object;

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value as EventListener);
    else if (typeof value === 'string' && SHOWN.has(name)) element.setAttribute(name, forDisplay(value));
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? '' : String(value));
  }
  for (const node of nodesOf(children)) element.append(node);
  return element;
}

/**
 * Makes an element of its attributes, if it has any, and its children. A string among those is always text, and
 * this is the only way that the page has to show one.
 *
 * @example h('a.source', { href }, 'The Harbour Ledger')
 */
export function h<Selector extends Tag | `${Tag}.${string}`>(
  selector: Selector,
  ...content: [Attributes, ...Child[]] | Child[]
): HTMLElementTagNameMap[TagIn<Selector>] {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag as TagIn<Selector>);
  if (classes.length > 0) element.className = classes.join(' ');
  const [first, ...rest] = content;
  return isAttributes(first) ? fill(element, first, rest as Child[]) : fill(element, {}, content as Child[]);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** Sets a CSS variable. The content security policy allows that, and no `style` attribute. */
export function withVariable<Made extends HTMLElement>(element: Made, name: string, value: number): Made {
  element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** Replaces what a region shows. Elements with a `data-key` keep their focus, and stay open. */
export function redraw(region: HTMLElement, ...children: Child[]): void {
  const keyed = (selector: string) => [...region.querySelectorAll<HTMLElement>(`${selector}[data-key]`)];
  const opened = new Set(keyed('details[open]').map(({ dataset }) => dataset.key));
  const focused = keyed(':focus')[0]?.dataset.key;
  region.replaceChildren(...nodesOf(children));
  const nextToOpen = () => keyed('details:not([open])').find(({ dataset }) => opened.has(dataset.key));
  for (let details = nextToOpen(); details; details = nextToOpen()) {
    details.setAttribute('open', '');
    // The browser's own event comes later, and its content may hold further ones to open.
    details.dispatchEvent(new Event('toggle'));
  }
  if (focused === undefined) return;
  keyed('')
    .find(({ dataset }) => dataset.key === focused)
    ?.focus({ preventScroll: true });
}

/** The items with a separator between each two. */
export function joined(items: readonly Child[], separator = ' · '): Child[] {
  return items.filter(Boolean).flatMap((item, index) => (index > 0 ? [separator, item] : [item]));
}
