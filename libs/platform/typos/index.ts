/** A name without its letter case and separators, so that `min_publishers` is `minPublishers`. */
export function plain(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, '');
}

/** No name of ours is as long. */
const LONGEST = 100;

/** How many letters must be added, dropped or changed to make one name of the other. */
export function distance(a: string, b: string): number {
  const [from, to] = [[...plain(a.slice(0, LONGEST))], [...plain(b.slice(0, LONGEST))]];
  let row = Array.from({ length: to.length + 1 }, (_, i) => i);
  for (const [i, letter] of from.entries()) {
    const next = [i + 1];
    for (const [j, other] of to.entries()) {
      const change = (row[j] as number) + Number(letter !== other);
      next.push(Math.min(change, (row[j + 1] as number) + 1, (next[j] as number) + 1));
    }
    row = next;
  }
  return row[to.length] as number;
}

export function nearest(name: string, known: Iterable<string>): string | undefined {
  return [...known].sort((a, b) => distance(name, a) - distance(name, b))[0];
}
