import type { Statement } from './statement.ts';

/** Two statements, and the log odds that they say the same. */
export interface Pair {
  own: Statement;
  other: Statement;
  odds: number;
}

/** From these log odds up, one statement is very likely the other in other words. */
const CERTAIN = 1.5;
/** Independent reports have up to this share of their statements so nearly in common. */
const INDEPENDENT = 0.35;
/** Each point of that share beyond it takes this many points from a pair's odds, for each that it trails by. */
const DISCOUNT = 6;
/** Fewer statements than this cannot show that an article follows another. */
const LEAST_LENGTH = 4;

/**
 * Where an article translates or rewrites another, its sentences have one counterpart each. A sentence that
 * has none then matches its neighbours' counterparts fairly well, and that says little. So, the more two
 * articles run in parallel, the more a pair loses for trailing the best pair of either of its sentences.
 *
 * The pairs are those between two articles; `length` is the number of statements in the shorter.
 */
export function discountRunnersUp(pairs: readonly Pair[], length: number): readonly Pair[] {
  const certain = new Set(pairs.flatMap(({ own, odds }) => (odds > CERTAIN ? own : []))).size;
  const discount = DISCOUNT * (Math.min(1, certain / Math.max(length, LEAST_LENGTH)) - INDEPENDENT);
  if (discount <= 0) return pairs;

  // By sentence, as the clauses of one may share a counterpart.
  const keysOf = ({ own, other }: Pair) => {
    const [mine, theirs] = [own.record.position, other.record.position];
    return [`${mine}:${theirs}`, `${mine}:`, `:${theirs}`];
  };
  const best = new Map<string, number>();
  for (const pair of pairs) {
    for (const key of keysOf(pair)) best.set(key, Math.max(best.get(key) ?? -Infinity, pair.odds));
  }
  return pairs.map((pair) => {
    const [together = 0, ...rivals] = keysOf(pair).map((key) => best.get(key) ?? 0);
    // A title is meant to repeat its article.
    const isTitle = pair.own.record.position === 0 || pair.other.record.position === 0;
    return isTitle && pair.odds > 0
      ? pair
      : { ...pair, odds: pair.odds - discount * (Math.max(...rivals) - together) };
  });
}
