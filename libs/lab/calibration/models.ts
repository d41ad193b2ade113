import {
  type Evidence,
  featuresOf,
  group,
  type LabelledArticle,
  type Model,
  type Space,
} from '../../news/stories/index.ts';
import type { Example } from './training.ts';

/** The least sum of the cosines of meaning and of words. Whitening lowers the first. */
const BARS = { centred: 0.8, whitened: 0.62 };
const WORDS_BAR = 0.25;

/** A rule that needs no fitting: calibration starts from it. It judges by one half at the bar. */
export function plainModel(space: Space, kind: keyof typeof BARS): Model {
  return {
    space,
    judge: ({ views: { gist, words }, byMeaning }) =>
      0.5 + (byMeaning ? gist.mean + words.centroid - BARS[kind] : words.centroid - WORDS_BAR) / 3,
    thresholds: { join: 0.5, merge: 0.5 },
  };
}

/** A model that judges as the given one does, and keeps each comparison of two sides with labelled articles. */
export function recording(model: Model, articles: readonly LabelledArticle[], examples: Example[]): Model {
  const labels = new Map(articles.map(({ article, label }) => [article.id, label]));
  const labelsOf = ({ sketches }: Evidence['probe']) =>
    sketches.flatMap(({ articleId }) => labels.get(articleId) ?? []);
  // Some comparisons go by words even so. They belong to the other scorer.
  const encoded = articles.some(({ vectors }) => vectors);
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

/** An article whose best match falls between these probabilities might belong either way. */
const DOUBT = { from: 0.3, to: 0.6 };

/** The story of each article that the model joined, or left apart, with confidence. */
export async function labelByModel(
  articles: readonly LabelledArticle[],
  model: Model,
  pause?: () => Promise<void>,
): Promise<Map<string, string>> {
  const best = new Map<string, number>();
  const judge: Model['judge'] = (evidence) => {
    const probability = model.judge(evidence);
    const id = evidence.probe.size === 1 ? evidence.probe.sketches[0]?.articleId : undefined;
    if (id !== undefined) best.set(id, Math.max(best.get(id) ?? 0, probability));
    return probability;
  };
  // Without healing, whose questions would pass for an article's own.
  const thresholds = { ...model.thresholds, split: undefined };
  const stories = await group(articles, { ...model, judge, thresholds }, { pause });
  for (const [id, probability] of best)
    if (probability > DOUBT.from && probability < DOUBT.to) stories.delete(id);
  return stories;
}
