import { type Child, h } from '../dom.ts';
import { addressWith, navigate } from '../navigation.ts';

export type Options = readonly (readonly [value: string, label: string])[];

export function field(label: string, control: HTMLElement): HTMLElement {
  return h('label.field', h('span', label), control);
}

export function choice(label: string, options: Options, chosen: string, choose: (value: string) => void) {
  const select = h(
    'select',
    { 'data-key': label, 'aria-label': label },
    options.map(([value, text]) => h('option', { value, selected: value === chosen }, text)),
  );
  select.addEventListener('change', () => choose(select.value));
  return field(label, select);
}

/** Buttons of which one is pressed. They set a parameter of the address, so that a link shows the same. */
export function tabs(parameter: string, options: Options, chosen: string): HTMLElement {
  const tab = ([value, label]: Options[number]) => {
    const onclick = () => navigate(addressWith({ [parameter]: value }), { replace: true });
    return h(
      'button',
      { 'aria-pressed': String(value === chosen), 'data-key': `${parameter}:${value}`, onclick },
      label,
    );
  };
  return h('div.tabs', { role: 'group' }, options.map(tab));
}

export function exportLinks(path: string, query: URLSearchParams): Child {
  const link = (format: string, label: string) =>
    h(
      'a.button',
      { href: `/api/v1/${path}?${query}&format=${format}`, download: true, 'data-key': format },
      label,
    );
  return [link('md', 'Markdown'), link('csv', 'CSV')];
}

/** Its content is made when it is first opened: a large story has thousands of quotes that nobody opens. */
export function disclosure(key: string, summary: HTMLElement, content: () => Child): HTMLDetailsElement {
  summary.dataset.key = `summary:${key}`;
  const details = h('details', { 'data-key': key }, summary);
  details.addEventListener('toggle', () => details.append(h('div.disclosed', content())), { once: true });
  return details;
}

/** The first few items, and the others behind a line that counts them. */
export function firstFew<Item>(
  key: string,
  items: readonly Item[],
  count: number,
  draw: (item: Item) => Child,
): Child {
  // A line that hid one item would save no room.
  const rest = items.length > count + 1 ? items.slice(count) : [];
  return [
    items.slice(0, items.length - rest.length).map(draw),
    rest.length > 0 &&
      disclosure(`more:${key}`, h('summary.more', `${rest.length} more`), () => rest.map(draw)),
  ];
}
