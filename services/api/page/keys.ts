import { openDialog } from './components/dialog.ts';
import { h } from './dom.ts';
import { navigate } from './navigation.ts';

/** Moves the focus to the next or the previous headline or claim. */
function step(by: 1 | -1): void {
  const stops = [...document.querySelectorAll<HTMLElement>('main [data-stop]')].filter(
    (stop) => stop.offsetParent,
  );
  const at = stops.indexOf(document.activeElement as HTMLElement);
  const next = at < 0 ? stops.find((stop) => stop.getBoundingClientRect().top > 0) : stops[at + by];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

const press = (selector: string) => () => document.querySelector<HTMLElement>(selector)?.click();

const KEYS: [key: string, does: string, act: () => void][] = [
  ['/', 'Search', () => document.querySelector<HTMLInputElement>('.search input')?.select()],
  ['j', 'Next story or claim; Enter opens it', () => step(1)],
  ['k', 'Previous story or claim', () => step(-1)],
  ['s', 'Stories', press('nav a')],
  ['a', 'Alerts', () => navigate('/alerts')],
  ['f', 'Feeds', () => navigate('/feeds')],
  ['m', 'Merge this story with another', press('[data-key=merge]')],
  ['?', 'These keys', showKeys],
];

export function showKeys(): void {
  const rows = KEYS.map(([key, does]) => [h('dt', h('kbd', key)), h('dd', does)]);
  openDialog('Keys', h('dl.keys', rows));
}

export function listenToKeys(): void {
  document.addEventListener('keydown', (event) => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    const isTyping =
      target instanceof Element && target.closest('input:not([type=checkbox]), select, dialog');
    const act = KEYS.find(([candidate]) => candidate === key)?.[2];
    if (!act || isTyping || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    act();
  });
}
