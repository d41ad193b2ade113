import { group, type LabelledArticle, type Model } from '../../news/stories/index.ts';

/** An article whose best match falls between these probabilities might belong either way. */
const DOUBT = { from: 0.3, to: 0.6 };

/** The story of each article that the model joined, or left apart, with confidence. */
export async function labelByModel(
  specimens: readonly LabelledArticle[],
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
  const stories = await group(specimens, { ...model, judge }, { pause });
  for (const [id, probability] of best)
    if (probability > DOUBT.from && probability < DOUBT.to) stories.delete(id);
  return stories;
}
