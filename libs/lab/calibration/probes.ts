import { unpackVector } from '../../events/index.ts';
import { KINDS, type LabelledArticle, type Probes } from '../../news/stories/index.ts';
import { trainScorer } from './training.ts';

const FEWEST_OF_A_KIND = 20;
const LINEAR = { networks: 1, hidden: 0, epochs: 30, decay: 0.0005 };

/** A probe for each kind of which enough articles are labelled. */
export function fitProbes(articles: readonly LabelledArticle[]): Probes {
  const probes: Probes = {};
  for (const kind of KINDS) {
    const examples = articles.flatMap(({ vectors, kinds }) =>
      vectors && kinds?.[kind] !== undefined
        ? { features: Array.from(unpackVector(vectors.lead)), target: Number(kinds[kind]) }
        : [],
    );
    const found = examples.filter(({ target }) => target === 1).length;
    if (Math.min(found, examples.length - found) >= FEWEST_OF_A_KIND)
      probes[kind] = trainScorer(examples, LINEAR).linear;
  }
  return probes;
}
