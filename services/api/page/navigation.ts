/** Goes to an address of the page without loading it again. */
export function navigate(address: string, { replace = false } = {}): void {
  if (replace) history.replaceState(history.state, '', address);
  else {
    history.replaceState({ scroll: scrollY }, '');
    history.pushState(null, '', address);
  }
  window.dispatchEvent(new PopStateEvent('popstate'));
}

export function queryNow(): URLSearchParams {
  return new URLSearchParams(location.search);
}

/** An address with this query, less its empty parameters. */
export function addressWith(changes: Record<string, string>, path = location.pathname): string {
  const query = path === location.pathname ? Object.fromEntries(queryNow()) : {};
  const search = new URLSearchParams(Object.entries({ ...query, ...changes }).filter(([, value]) => value));
  return search.size > 0 ? `${path}?${search}` : path;
}

const PAGES = /^\/(stories\/[^/]+|alerts|feeds)?$/;

/** Links to the page's own addresses stay real links, and only a plain click on one is taken over. */
export function interceptLinks(): void {
  document.addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest('a');
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || link.target || link.hash) return;
    if (link.origin !== location.origin || !PAGES.test(link.pathname)) return;
    event.preventDefault();
    navigate(link.href);
  });
}
