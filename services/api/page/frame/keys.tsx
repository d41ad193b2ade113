import { Fragment } from 'preact';
import { Dialog, openDialog } from '../components/dialog.tsx';
import { navigate } from '../state/address.ts';
import { focusOn, stops } from '../state/focus.ts';

/** Moves the focus to the next or the previous headline or claim. */
function step(by: 1 | -1): void {
  const shown = stops().filter((stop) => stop.offsetParent);
  const at = shown.indexOf(document.activeElement as HTMLElement);
  const next = at < 0 ? shown.find((stop) => stop.getBoundingClientRect().top > 0) : shown[at + by];
  focusOn(next);
  next?.scrollIntoView({ block: 'nearest' });
}

const press = (selector: string) => () => document.querySelector<HTMLElement>(selector)?.click();

const KEYS: [key: string, does: string, act: () => void][] = [
  ['/', 'Search', () => document.querySelector<HTMLInputElement>('.search input')?.select()],
  ['j', 'Next story or claim; Enter opens it', () => step(1)],
  ['k', 'Previous story or claim', () => step(-1)],
  ['s', 'Stories', press('nav a')],
  ['b', 'Briefing', () => navigate('/briefing')],
  ['w', 'Watches', () => navigate('/watches')],
  ['a', 'Alerts', () => navigate('/alerts')],
  ['f', 'Feeds', () => navigate('/feeds')],
  ['m', 'Merge this story with another', press('[data-key=merge]')],
  ['?', 'These keys', showKeys],
];

export function showKeys(): void {
  openDialog(
    <Dialog heading="Keys">
      <dl class="keys">
        {KEYS.map(([key, does]) => (
          <Fragment key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{does}</dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>,
  );
}

export function listenToKeys(): void {
  document.addEventListener('keydown', (event) => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    const isTyping =
      target instanceof Element && target.closest('input:not([type=checkbox]), textarea, select, dialog');
    const act = KEYS.find(([candidate]) => candidate === key)?.[2];
    if (!act || isTyping || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    act();
  });
}
