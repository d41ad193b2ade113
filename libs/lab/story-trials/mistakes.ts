import { groupBy, type Placed } from './scores.ts';

/** A true story that was split, or a found story that mixes true ones. */
export interface Mistake<T> {
  /** The pairs of articles that it gets wrong. */
  pairs: number;
  /** Largest first. */
  parts: T[][];
}

export function worstSplits<T extends Placed>(placed: readonly T[], count: number): Mistake<T>[] {
  return worst(placed, 'label', 'story', count);
}

export function worstMergers<T extends Placed>(placed: readonly T[], count: number): Mistake<T>[] {
  return worst(placed, 'story', 'label', count);
}

function worst<T extends Placed>(
  placed: readonly T[],
  whole: keyof Placed,
  part: keyof Placed,
  count: number,
): Mistake<T>[] {
  return groupBy(placed, (article) => article[whole])
    .map((group) => {
      const parts = groupBy(group, (article) => article[part]).sort((a, b) => b.length - a.length);
      const pairs = parts.reduce((sum, { length }) => sum + length * (group.length - length), 0) / 2;
      return { pairs, parts };
    })
    .filter(({ pairs }) => pairs > 0)
    .sort((a, b) => b.pairs - a.pairs)
    .slice(0, count);
}
