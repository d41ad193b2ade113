import { batch, signal } from '@preact/signals';
import { type Parameters, withQuery } from '../client.ts';
import { enterPlace, goToTop, leavePlace } from './place.ts';

export const address = signal(new URL(location.href));

/** A parameter of the address; empty if it has none. */
export function parameter(name: string): string {
  return address.value.searchParams.get(name) ?? '';
}

/** An address with some parameters changed. An empty one is left out. */
export function addressWith(changes: Parameters, { pathname, searchParams } = address.value): string {
  return withQuery(pathname, { ...Object.fromEntries(searchParams), ...changes });
}

function arrive(): void {
  batch(() => {
    const before = address.value;
    address.value = new URL(location.href);
    enterPlace(before.pathname !== location.pathname);
  });
}

/** Goes to an address of the page, as a new entry of the history. */
export function navigate(to: string): void {
  if (new URL(to, location.href).href === location.href) {
    amend(to, { toTop: true });
    return;
  }
  leavePlace();
  history.pushState(null, '', to);
  arrive();
}

/** Changes the present entry of the history. */
export function amend(to: string, { toTop = false } = {}): void {
  history.replaceState(history.state, '', to);
  batch(() => {
    address.value = new URL(location.href);
    if (toTop) goToTop();
  });
}

/** Links to the page's own addresses stay real links, and only a plain click on one is taken over. */
export function followLinks(isPage: (path: string) => boolean): void {
  window.addEventListener('popstate', () => {
    leavePlace();
    arrive();
  });
  document.addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest('a');
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || event.defaultPrevented || link.target) return;
    if (link.origin !== location.origin || !isPage(link.pathname)) return;
    event.preventDefault();
    navigate(link.href);
  });
}
