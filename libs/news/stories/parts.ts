import { products } from '../../vectors/projection/index.ts';
import type { Sketch } from './sketch.ts';
import { sparseSum } from './sparse.ts';

/** So many of the last joins are looked at. The parts that they joined are the most doubtful. */
const CUTS = 4;

/**
 * The parts of a story's sample that might not belong with the rest, the loosest first. It is clustered anew by
 * average link, on the likeness of each pair of articles.
 */
export function loosestParts(sketches: readonly Sketch[]): Sketch[][] {
  const sums = sketches.map((sketch) => likenesses(sketch, sketches));
  const groups = new Map(sketches.map((sketch, place) => [place, [sketch]]));
  const joined: Sketch[][] = [];
  while (groups.size > 1) {
    const [kept, other] = closestOf(groups, sums);
    const [one, two] = [groups.get(kept), groups.get(other)] as [Sketch[], Sketch[]];
    joined.unshift(one.length < two.length ? one : two);
    groups.set(
      kept,
      [...one, ...two].sort((a, b) => a.serial - b.serial),
    );
    groups.delete(other);
    const [row, added] = [sums[kept], sums[other]] as [number[], number[]];
    for (const place of groups.keys()) {
      (row[place] as number) += added[place] as number;
      (sums[place] as number[])[kept] = row[place] as number;
    }
  }
  return joined.slice(0, CUTS);
}

function closestOf(groups: Map<number, Sketch[]>, sums: number[][]): [number, number] {
  let best = { mean: Number.NEGATIVE_INFINITY, places: [0, 0] as [number, number] };
  for (const [a, { length: ours }] of groups) {
    for (const [b, { length: theirs }] of groups) {
      if (b >= a) break;
      const mean = (sums[a]?.[b] as number) / (ours * theirs);
      if (mean > best.mean) best = { mean, places: [b, a] };
    }
  }
  return best.places;
}

/** The sum of the cosines of both views of meaning, and of the names. */
function likenesses(sketch: Sketch, others: readonly Sketch[]): number[] {
  const [gists, leads] = (['gist', 'lead'] as const).map((view) => {
    const own = sketch[view];
    const directions = others.map((other) => other[view]);
    return own ? products(own.values, directions).map((product) => product * own.scale) : [];
  });
  return sparseSum.holding([sketch.terms.names], () =>
    others.map(({ terms }, i) => (gists?.[i] ?? 0) + (leads?.[i] ?? 0) + sparseSum.dot(terms.names)),
  );
}
