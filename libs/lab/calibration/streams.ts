import { type LabelledArticle, seededRandom } from '../../news/stories/index.ts';

/** Small streams are like the first poll of a short feed list: a few stories well covered, or a run of the news. */
const SMALL = { stories: 12, articlesAStory: 6, run: 60, articlesForEach: 100, most: 12 };

export function labelledOf(stream: readonly LabelledArticle[]): LabelledArticle[] {
  return stream.filter(({ label }) => label !== undefined);
}

/** A scorer that has seen these knows what a close match is worth in a store that is almost empty. */
export function smallStreams(labelled: readonly LabelledArticle[]): LabelledArticle[][] {
  const random = seededRandom(labelled.length);
  const count = Math.min(SMALL.most, Math.floor(labelled.length / SMALL.articlesForEach));
  const runs = Array.from({ length: count }, (_, n) =>
    Math.floor((labelled.length * (n + 0.5)) / (count + 1)),
  );
  return runs.flatMap((start) => [fewStories(labelled, random), labelled.slice(start, start + SMALL.run)]);
}

/** Stories are drawn by their articles, so the large themes, with their look-alike events, are there too. */
function fewStories(labelled: readonly LabelledArticle[], random: () => number): LabelledArticle[] {
  const draw = () => labelled[Math.floor(random() * labelled.length)]?.label;
  const chosen = new Set<LabelledArticle>();
  for (const label of new Set(Array.from({ length: SMALL.stories }, draw))) {
    const members = labelled.filter((specimen) => specimen.label === label);
    for (const member of members) if (random() * members.length < SMALL.articlesAStory) chosen.add(member);
  }
  return labelled.filter((specimen) => chosen.has(specimen));
}
