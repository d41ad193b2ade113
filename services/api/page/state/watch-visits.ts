import { useLayoutEffect, useState } from 'preact/hooks';
import { recallMap, rememberMap } from './storage.ts';
import { lastVisit, now, watchVisit } from './visits.ts';

/** Names differ by more than their case. */
const keyOf = (name: string) => name.toLowerCase();

/**
 * When the reader last had each of all the watches before them. One that they have never opened counts
 * from their last visit at the time that it first appeared. Watches that are gone are forgotten.
 */
export function lastSeenOf(names: readonly string[]): (name: string) => string {
  const known = recallMap<string>('watchesSeen');
  const seen = (name: string) => known.get(keyOf(name)) ?? lastVisit.peek();
  rememberMap('watchesSeen', new Map(names.map((name) => [keyOf(name), seen(name)])));
  return seen;
}

export function noteSeen(name: string): void {
  rememberMap('watchesSeen', recallMap('watchesSeen').set(keyOf(name), now()));
}

/** Where watches are listed with their news, the visit to any one of them is over. */
export const endWatchVisit = () => rememberMap('watchVisit', new Map());

function visitBefore(name: string): string {
  const key = keyOf(name);
  return (
    recallMap<string>('watchVisit').get(key) ?? recallMap<string>('watchesSeen').get(key) ?? lastVisit.peek()
  );
}

/** The last visit to a watch, ahead of this one. Neither a reload nor Back from a story moves it. */
export function useWatchVisit(name: string): string {
  const [since, setSince] = useState(() => visitBefore(name));
  useLayoutEffect(() => {
    const note = () => noteSeen(name);
    rememberMap('watchVisit', new Map([[keyOf(name), since]]));
    watchVisit.value = { since, markSeen: setSince };
    // A tab that opens in the background has not been seen.
    if (!document.hidden) note();
    document.addEventListener('visibilitychange', note);
    return () => {
      document.removeEventListener('visibilitychange', note);
      watchVisit.value = undefined;
      note();
    };
  }, [name, since]);
  return since;
}
