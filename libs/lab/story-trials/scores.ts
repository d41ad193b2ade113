import { groupsOf } from '../../platform/collections/index.ts';

/** A labelled article, and where a method put it. */
export interface Placed {
  lang: string;
  /** The true story. */
  label: string;
  /** The story that was found. */
  story: string;
}

export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

interface PairScore extends Score {
  /** How many pairs are truly of one story. */
  pairs: number;
}

export interface Scores {
  bCubed: Score;
  withinLanguages: PairScore;
  acrossLanguages: PairScore;
  /** By two tags in alphabetical order, such as `ar-en` or `en-en`. */
  byLanguagePair: Record<string, PairScore>;
}

export function scoreGrouping(placed: readonly Placed[]): Scores {
  const right = pairsByLanguages(groupsOf(placed, cellOf));
  const found = pairsByLanguages(groupsOf(placed, ({ story }) => story));
  const wanted = pairsByLanguages(groupsOf(placed, ({ label }) => label));
  const over = (names: string[]): PairScore => {
    const total = (counts: Map<string, number>) =>
      names.reduce((sum, name) => sum + (counts.get(name) ?? 0), 0);
    const [hits, pairs] = [total(right), total(wanted)];
    return { ...scoreOf(hits / (total(found) || 1), hits / (pairs || 1)), pairs };
  };
  const names = [...new Set([...wanted.keys(), ...found.keys()])].sort();
  const isWithin = (name: string) => new Set(name.split('-')).size === 1;
  return {
    bCubed: bCubed(placed),
    withinLanguages: over(names.filter(isWithin)),
    acrossLanguages: over(names.filter((name) => !isWithin(name))),
    byLanguagePair: Object.fromEntries(names.map((name) => [name, over([name])])),
  };
}

const cellOf = ({ label, story }: Placed) => JSON.stringify([label, story]);

function scoreOf(precision: number, recall: number): Score {
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall || 1) };
}

/** Bagga and Baldwin's measure: precision and recall for each article, averaged. */
function bCubed(placed: readonly Placed[]): Score {
  const agreement = (keyOf: (article: Placed) => string) => {
    const sums = groupsOf(placed, keyOf).map(
      (group) => groupsOf(group, cellOf).reduce((sum, cell) => sum + cell.length ** 2, 0) / group.length,
    );
    return sums.reduce((a, b) => a + b, 0) / (placed.length || 1);
  };
  return scoreOf(
    agreement(({ story }) => story),
    agreement(({ label }) => label),
  );
}

function pairsByLanguages(groups: readonly Placed[][]): Map<string, number> {
  const pairs = new Map<string, number>();
  for (const group of groups) {
    const earlier = new Map<string, number>();
    for (const { lang } of group) {
      for (const [other, count] of earlier) {
        const name = [lang, other].sort().join('-');
        pairs.set(name, (pairs.get(name) ?? 0) + count);
      }
      earlier.set(lang, (earlier.get(lang) ?? 0) + 1);
    }
  }
  return pairs;
}

/** A true story that was split, or a found story that mixes true ones. */
export interface Mistake<T> {
  /** The pairs of articles that it gets wrong. */
  pairs: number;
  /** Largest first. */
  parts: T[][];
}

/** By `label` then `story`, the true stories that were split. The other way round, the found ones that mix them. */
export function worstMistakes<T extends Placed>(
  placed: readonly T[],
  whole: keyof Placed,
  part: keyof Placed,
  count: number,
): Mistake<T>[] {
  return groupsOf(placed, (article) => article[whole])
    .map((group) => {
      const parts = groupsOf(group, (article) => article[part]).sort((a, b) => b.length - a.length);
      const pairs = parts.reduce((sum, { length }) => sum + length * (group.length - length), 0) / 2;
      return { pairs, parts };
    })
    .filter(({ pairs }) => pairs > 0)
    .sort((a, b) => b.pairs - a.pairs)
    .slice(0, count);
}
