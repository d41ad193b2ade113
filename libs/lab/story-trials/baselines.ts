import { unpackVector, type Vectors } from '../../events/index.ts';
import { type Evidence, type Model, type Space, spaceBy } from '../../news/stories/index.ts';
import { projectorOf } from '../../vectors/projection/index.ts';

/** The plain ways to cluster, by name, for vectors like the example. */
export function baselines(example: Vectors): [name: string, model: Model][] {
  const mean = Array.from(unpackVector(example.lead), () => 0);
  const raw = spaceBy(projectorOf({ mean, means: {} }), example.encoder);
  return [
    ['vector centroid, 0.5', nearestCentroid(raw, 'gist', 0.5)],
    ['vector centroid, 0.7', nearestCentroid(raw, 'gist', 0.7)],
    ['TF-IDF centroid, 0.25', nearestCentroid(undefined, 'words', 0.25)],
  ];
}

/** An article joins the nearest story if that is near enough. Stories never merge. */
function nearestCentroid(space: Space | undefined, view: keyof Evidence['views'], least: number): Model {
  return { space, judge: ({ views }) => views[view].centroid, thresholds: { join: least, merge: 1 } };
}
