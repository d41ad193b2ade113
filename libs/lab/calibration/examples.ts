import { type Evidence, featuresOf, type LabelledArticle, type Model } from '../../news/stories/index.ts';
import type { Example } from './training.ts';

/** A model that judges as the given one does, and keeps each comparison of two sides with labelled articles. */
export function recording(model: Model, specimens: readonly LabelledArticle[], examples: Example[]): Model {
  const labels = new Map(specimens.map(({ article, label }) => [article.id, label]));
  const labelsOf = ({ sketches }: Evidence['probe']) =>
    sketches.flatMap(({ articleId }) => labels.get(articleId) ?? []);
  // Some comparisons go by words even so. They belong to the other scorer.
  const encoded = specimens.some(({ vectors }) => vectors);
  return {
    ...model,
    judge(evidence) {
      const [ours, theirs] = [labelsOf(evidence.probe), labelsOf(evidence.story)];
      const pairs = ours.length * theirs.length;
      if (pairs > 0 && evidence.byMeaning === encoded) {
        const agreeing = ours.reduce(
          (sum, label) => sum + theirs.filter((other) => other === label).length,
          0,
        );
        examples.push({ features: featuresOf(evidence), target: agreeing / pairs });
      }
      return model.judge(evidence);
    },
  };
}
