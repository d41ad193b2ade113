export interface BordaPlace {
  name: string;
  points: number;
}

/**
 * One ranking from many contests, each a score by name. In a contest a name gets a point for each
 * that it beats and half a point for each that it ties with. Best first, then by name.
 */
export function bordaRanking(contests: Iterable<ReadonlyMap<string, number>>): BordaPlace[] {
  const totals = new Map<string, number>();
  for (const contest of contests) {
    for (const [name, score] of contest) {
      let points = totals.get(name) ?? 0;
      for (const [rival, theirs] of contest) {
        if (rival !== name) points += (1 + Math.sign(score - theirs)) / 2;
      }
      totals.set(name, points);
    }
  }
  return [...totals]
    .map(([name, points]) => ({ name, points }))
    .sort((a, b) => b.points - a.points || (a.name < b.name ? -1 : 1));
}
