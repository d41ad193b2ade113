/** What the browser keeps for this reader. Where it may keep nothing, or is full, the page works without. */

const OF_THE_TAB = ['lastVisit', 'watchVisit', 'places'] as const;

type Name =
  | (typeof OF_THE_TAB)[number]
  | 'reader'
  | 'theme'
  | 'lastSeen'
  | 'watchesSeen'
  | 'opened'
  | 'notified'
  | 'briefAt';

const storageFor = (name: Name) => (OF_THE_TAB.some((own) => own === name) ? sessionStorage : localStorage);

function attempt<Value>(act: () => Value): Value | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

export function recall(name: Name): string | undefined {
  return attempt(() => storageFor(name).getItem(`crosswire.${name}`)) ?? undefined;
}

export function remember(name: Name, value: string): void {
  attempt(() => storageFor(name).setItem(`crosswire.${name}`, value));
}

export function recallMap<Value>(name: Name): Map<string, Value> {
  return attempt(() => new Map<string, Value>(JSON.parse(recall(name) ?? '[]'))) ?? new Map();
}

export function rememberMap(name: Name, map: ReadonlyMap<string, unknown>): void {
  remember(name, JSON.stringify([...map]));
}

/** Sets an entry as the latest, and drops the oldest beyond `most`. */
export function setLatest<Value>(map: Map<string, Value>, key: string, value: Value, most: number) {
  map.delete(key);
  map.set(key, value);
  for (const old of [...map.keys()].slice(0, -most)) map.delete(old);
  return map;
}
