/** The headlines and claims between which the keys move. */
export function stops(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>('main [data-stop]')];
}

/** What finds the same control again in a page that was drawn anew. */
export function keyOf(element: Element | null): string | undefined {
  return element?.getAttribute('data-key') ?? element?.getAttribute('href') ?? undefined;
}

export function withKey(key: string | undefined): HTMLElement | undefined {
  const controls = document.querySelectorAll<HTMLElement>('main :is([data-key], [href])');
  return key === undefined ? undefined : [...controls].find((control) => keyOf(control) === key);
}

export function focusOn(element: HTMLElement | null | undefined): void {
  if (element && element.tabIndex < 0) element.tabIndex = -1;
  element?.focus({ preventScroll: true });
}

/** When what has the focus moves or goes, the focus goes to its like, its successor, or what held it. */
export function keepFocus(): void {
  let last: { lineage: HTMLElement[]; key: string | undefined; stop: number } | undefined;
  document.addEventListener('focusin', (event) => {
    const lineage = event.composedPath().filter((node) => node instanceof HTMLElement);
    const [element = null] = lineage;
    // A dialog gives the focus back by itself.
    if (!element || element.closest('dialog')) return;
    last = { lineage, key: keyOf(element), stop: stops().indexOf(element) };
  });
  document.addEventListener('pointerdown', () => {
    last = undefined;
  });
  new MutationObserver(() => {
    if (!last || document.activeElement !== document.body || document.querySelector('dialog')) return;
    const { lineage, key, stop } = last;
    const nearest = lineage.find(({ isConnected }) => isConnected);
    const successor = stop < 0 ? undefined : (stops()[stop] ?? stops().at(-1));
    focusOn(nearest === lineage[0] ? nearest : (withKey(key) ?? successor ?? nearest));
  }).observe(document.body, { childList: true, subtree: true });
}
