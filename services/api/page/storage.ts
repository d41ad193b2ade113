/** What the browser keeps for this reader. Where it may keep nothing, the page works without. */

type Name = 'reader' | 'theme' | 'lastSeen' | 'lastVisit' | 'opened';

/** The stories whose last opened revision is kept. */
const MOST_OPENED = 500;

function storageFor(name: Name): Storage | undefined {
  try {
    return name === 'lastVisit' ? sessionStorage : localStorage;
  } catch {
    return undefined;
  }
}

export function recall(name: Name): string | undefined {
  return storageFor(name)?.getItem(`crosswire.${name}`) ?? undefined;
}

export function remember(name: Name, value: string): void {
  storageFor(name)?.setItem(`crosswire.${name}`, value);
}

const now = () => new Date().toISOString();
const loadedAt = now();

/** When the reader last had the page before them, ahead of this tab. A reload does not move it. */
export function lastVisit(): string {
  return recall('lastVisit') ?? loadedAt;
}

export function beginVisit(): void {
  remember('lastVisit', recall('lastVisit') ?? recall('lastSeen') ?? loadedAt);
  remember('lastSeen', loadedAt);
  document.addEventListener('visibilitychange', () => remember('lastSeen', now()));
}

export function markAllSeen(): void {
  remember('lastVisit', now());
}

/** The revision at which each story was last opened, the latest last. */
export function openedRevisions(): Map<string, number> {
  return new Map(JSON.parse(recall('opened') ?? '[]'));
}

export function noteOpened(id: string, revision: number): void {
  const others = [...openedRevisions()].filter(([other]) => other !== id);
  remember('opened', JSON.stringify([...others, [id, revision]].slice(-MOST_OPENED)));
}
