import { products } from '../../vectors/projection/index.ts';
import { type Profile, sumOf, type View } from './profile.ts';
import type { Sketch } from './sketch.ts';
import { sparseSum } from './sparse.ts';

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

/** Each story's likeness to the probe. The cost is the sum of their sizes. */
export function measure(probe: Profile, stories: readonly Profile[], view: View): Likeness[] {
  const sketches: Sketch[] = [];
  for (const story of stories) sketches.push(...story.sketches);
  const found = productsWith(probe, sketches, view);
  const length = probe.lengths[view] || 1;
  const count = (side: Profile) => (view === 'gist' ? side.placed : side.sketches.length);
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
  if (view === 'gist') {
    const directions = sketches.map(({ gist }) => (probe.placed > 0 ? gist : undefined));
    return products(sumOf(probe.sketches), directions);
  }
  const own = probe.sketches.map(({ terms }) => terms[view]);
  return sparseSum.holding(own, () => sketches.map(({ terms }) => sparseSum.dot(terms[view])));
}
