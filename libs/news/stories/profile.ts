import { type Direction, lengthOf, toDirection } from '../../vectors/projection/index.ts';
import type { Sketch } from './sketch.ts';
import { sparseSum } from './sparse.ts';
import type { TermView } from './terms.ts';

export type View = TermView | 'gist';

/** An article or a story, as one side of a comparison. */
export interface Profile {
  /** A bounded sample of its articles, oldest first. */
  sketches: readonly Sketch[];
  /** How many articles it has in all. */
  size: number;
  /** How many of the sketches have vectors. */
  placed: number;
  languages: readonly string[];
  /** Of their gists. */
  centroid: Direction | undefined;
  /** The length of the sum of the sketches, in each view. */
  lengths: Record<View, number>;
}

export function profileOf(sketches: readonly Sketch[], size: number): Profile {
  const placed = sketches.filter((sketch) => sketch.gist).length;
  const sparse = (view: TermView) => {
    if (sketches.length === 1) return 1;
    const all = sketches.map((sketch) => sketch.terms[view]);
    return sparseSum.holding(all, () => Math.sqrt(all.reduce((sum, terms) => sum + sparseSum.dot(terms), 0)));
  };
  const gist = placed > 1 ? sumOf(sketches) : undefined;
  return {
    sketches,
    size,
    placed,
    languages: [...new Set(sketches.map(({ lang }) => lang))],
    centroid: gist ? toDirection(gist) : sketches.find((sketch) => sketch.gist)?.gist,
    lengths: {
      gist: gist ? lengthOf(gist) : placed,
      words: sparse('words'),
      grams: sparse('grams'),
      names: sparse('names'),
      numbers: sparse('numbers'),
    },
  };
}

/** The sum of the sketches' gists; empty if none has any. */
export function sumOf(sketches: readonly Sketch[]): number[] {
  const sum: number[] = [];
  for (const { gist } of sketches) {
    if (!gist) continue;
    const { values, scale } = gist;
    if (sum.length === 0) for (let i = 0; i < values.length; i++) sum.push((values[i] as number) * scale);
    else for (let i = 0; i < values.length; i++) (sum[i] as number) += (values[i] as number) * scale;
  }
  return sum;
}
