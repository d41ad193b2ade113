import { type Direction, lengthOf, products, toDirection } from '../../vectors/projection/index.ts';
import type { Sketch } from './sketch.ts';
import { sparseSum } from './sparse.ts';
import type { TermView } from './terms.ts';

type DenseView = 'gist' | 'lead';
export type View = TermView | DenseView;

/** From this probability up, an article counts as a round-up. */
const ROUND_UP = 0.5;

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

/** Round-ups have no say beside other articles, or they would link the events that they mention. */
export function profileOf(all: readonly Sketch[], size: number): Profile {
  const reports = all.filter(({ kinds }) => kinds.roundUp < ROUND_UP);
  const sketches = reports.length > 0 ? reports : all;
  const placed = sketches.filter((sketch) => sketch.gist).length;
  const sparse = (view: TermView) => {
    if (sketches.length === 1) return 1;
    const own = sketches.map((sketch) => sketch.terms[view]);
    return sparseSum.holding(own, () => Math.sqrt(own.reduce((sum, terms) => sum + sparseSum.dot(terms), 0)));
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
      lead: placed > 1 ? lengthOf(sumOf(sketches, 'lead')) : placed,
      words: sparse('words'),
      grams: sparse('grams'),
      names: sparse('names'),
      numbers: sparse('numbers'),
    },
  };
}

/** The sum of the sketches' directions; empty if none has any. */
export function sumOf(sketches: readonly Sketch[], view: DenseView = 'gist'): number[] {
  const sum: number[] = [];
  for (const { [view]: direction } of sketches) {
    if (!direction) continue;
    const { values, scale } = direction;
    if (sum.length === 0) for (let i = 0; i < values.length; i++) sum.push((values[i] as number) * scale);
    else for (let i = 0; i < values.length; i++) (sum[i] as number) += (values[i] as number) * scale;
  }
  return sum;
}

/** Cosines between a probe and a story, in one view. */
export interface Likeness {
  /** Of the two centroids. */
  centroid: number;
  /** The mean over all pairs of articles. */
  mean: number;
  /** Of the probe's centroid and the story's nearest article. */
  best: number;
  /** The same among articles in one of the probe's languages. */
  bestInLanguage: number;
  nearest: Sketch | undefined;
}

const isDense = (view: View): view is DenseView => view === 'gist' || view === 'lead';

/** Each story's likeness to the probe. The cost is the sum of their sizes. */
export function measure(probe: Profile, stories: readonly Profile[], view: View): Likeness[] {
  const sketches: Sketch[] = [];
  for (const story of stories) sketches.push(...story.sketches);
  const found = productsWith(probe, sketches, view);
  const length = probe.lengths[view] || 1;
  const count = (side: Profile) => (isDense(view) ? side.placed : side.sketches.length);
  let at = 0;
  return stories.map((story) => {
    let sum = 0;
    let best = 0;
    let bestInLanguage = 0;
    let nearest: Sketch | undefined;
    for (const sketch of story.sketches) {
      const cosine = (found[at++] as number) / length;
      sum += cosine;
      if (cosine > best) nearest = sketch;
      best = Math.max(best, cosine);
      if (cosine > bestInLanguage && probe.languages.includes(sketch.lang)) bestInLanguage = cosine;
    }
    const mean = (sum * length) / (count(probe) * count(story) || 1);
    return { centroid: sum / (story.lengths[view] || 1), mean, best, bestInLanguage, nearest };
  });
}

/** The dot product of the probe's sum with each sketch. */
function productsWith(probe: Profile, sketches: readonly Sketch[], view: View): number[] {
  if (isDense(view)) {
    const directions = sketches.map((sketch) => (probe.placed > 0 ? sketch[view] : undefined));
    return products(sumOf(probe.sketches, view), directions);
  }
  const own = probe.sketches.map(({ terms }) => terms[view]);
  return sparseSum.holding(own, () => sketches.map(({ terms }) => sparseSum.dot(terms[view])));
}
