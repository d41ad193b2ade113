/** As `Map.groupBy`, which Node.js 20 lacks. Groups, and the items in each, are in the order in which they came. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The groups alone. */
export function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => unknown): [T, ...T[]][] {
  return [...groupBy(items, keyOf).values()];
}

/** How often each item comes, in the order in which they first do. */
export function tally<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Sets a key as the latest used. A map keeps the order of insertion, so those unused longest are in front. */
export function setLatest<Key, T>(cache: Map<Key, T>, key: Key, value: T): void {
  cache.delete(key);
  cache.set(key, value);
}

export function keepLatest(cache: Map<unknown, unknown>, most: number): void {
  for (const key of cache.keys()) {
    if (cache.size <= most) return;
    cache.delete(key);
  }
}
