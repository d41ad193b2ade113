import { along, VECTOR_VIEWS } from './direction.ts';
import { type Profile, sumOf, type View } from './profile.ts';
import { Scatter } from './scatter.ts';
import type { Sketch } from './sketch.ts';
import { TERM_VIEWS } from './terms.ts';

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

const scatter = new Scatter();

/** For each story, its likeness to the probe in every view. The cost is the sum of their sizes. */
export function measure(probe: Profile, stories: readonly Profile[]): Record<View, Likeness>[] {
  const languages = new Set(probe.sketches.map((sketch) => sketch.lang));
  const measured = stories.map((story) => ({ story, views: {} as Record<View, Likeness> }));

  const fill = (view: View, product: (sketch: Sketch) => number, count: (side: Profile) => number) => {
    const length = probe.lengths[view] || 1;
    for (const { story, views } of measured) {
      const likeness: Likeness = { centroid: 0, mean: 0, best: 0, bestInLanguage: 0, nearest: undefined };
      let sum = 0;
      for (const sketch of story.sketches) {
        const cosine = product(sketch) / length;
        sum += cosine;
        if (cosine > likeness.best) {
          likeness.best = cosine;
          likeness.nearest = sketch;
        }
        if (cosine > likeness.bestInLanguage && languages.has(sketch.lang)) likeness.bestInLanguage = cosine;
      }
      likeness.centroid = sum / (story.lengths[view] || 1);
      likeness.mean = (sum * length) / (count(probe) * count(story) || 1);
      views[view] = likeness;
    }
  };

  for (const view of VECTOR_VIEWS) {
    const sum = sumOf(probe.sketches, view);
    const product = ({ vectors }: Sketch) => (sum && vectors ? along(sum, vectors[view]) : 0);
    fill(view, product, (side) => side.placed);
  }
  for (const view of TERM_VIEWS) {
    const product = ({ terms }: Sketch) => scatter.dot(terms[view]);
    scatter.holding(
      probe.sketches.map(({ terms }) => terms[view]),
      () => fill(view, product, (side) => side.sketches.length),
    );
  }
  return measured.map(({ views }) => views);
}
