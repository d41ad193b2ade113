import { unpackVector, type Vectors } from '../../events/index.ts';
import { type LabelledArticle, seededRandom } from '../../news/stories/index.ts';
import { products, type Sample, toDirection } from '../../vectors/projection/index.ts';

/** An article is paired with a few earlier ones of its story, so that large stories do not drown the rest. */
const PARTNERS = 2;

export interface WithHeadline extends LabelledArticle {
  /** The vector of its title alone, if its lead says more. It shows how much texts of one story can differ. */
  headline?: Vectors | undefined;
}

/** An article's title and, if that says more, its lead. */
export function samplesOf({ article: { lang }, headline, vectors }: WithHeadline): Sample[] {
  return [headline, vectors].flatMap((one) => (one ? { vector: unpackVector(one.lead), lang } : []));
}

/**
 * Texts of one story: an article's title with its own lead, and each with its like in the latest articles
 * before it, of any language and of another.
 */
export function pairsWithin(
  articles: readonly WithHeadline[],
  stories: Map<string, string>,
): [Sample, Sample][] {
  const earlier = new Map<string | undefined, Sample[][]>();
  const pairs: [Sample, Sample][] = [];
  for (const one of articles) {
    const story = stories.get(one.article.id);
    const [own, others] = [samplesOf(one), earlier.get(story) ?? []];
    const foreign = others.filter(([title]) => title?.lang !== one.article.lang);
    for (const partner of new Set([...others.slice(-PARTNERS), ...foreign.slice(-PARTNERS)])) {
      for (const [index, sample] of own.entries()) if (partner[index]) pairs.push([sample, partner[index]]);
    }
    if (own[0] && own[1]) pairs.push([own[0], own[1]]);
    others.push(own);
    earlier.set(story, others);
  }
  return pairs;
}

/** Small streams are like the first poll of a short feed list: a few stories well covered, or a run of the news. */
const SMALL = { stories: 12, articlesAStory: 6, run: 60, articlesForEach: 100, most: 12 };

export function labelledOf(stream: readonly LabelledArticle[]): LabelledArticle[] {
  return stream.filter(({ label }) => label !== undefined);
}

/** A list of feeds on one subject brings a few stories that all look alike. */
const ALIKE = { streamsForEach: 4, stories: 5 };

/** A scorer that has seen these knows what a close match is worth in a store that is almost empty. */
export function smallStreams(labelled: readonly LabelledArticle[]): LabelledArticle[][] {
  const random = seededRandom(labelled.length);
  const count = Math.min(SMALL.most, Math.floor(labelled.length / SMALL.articlesForEach));
  const runs = Array.from({ length: count }, (_, n) =>
    Math.floor((labelled.length * (n + 0.5)) / (count + 1)),
  );
  const vectors = labelled.map(({ vectors }) => vectors && toDirection(unpackVector(vectors.lead)));
  const draw = () => Math.floor(random() * labelled.length);
  // Stories are drawn by their articles, so the large themes, with their look-alike events, are there too.
  const any = () => new Set(Array.from({ length: SMALL.stories }, () => labelled[draw()]?.label));
  function alike() {
    const closeness = products(vectors[draw()]?.values ?? [], vectors);
    const nearest = [...labelled.keys()].sort((a, b) => (closeness[b] as number) - (closeness[a] as number));
    return [...new Set(nearest.map((place) => labelled[place]?.label))].slice(0, ALIKE.stories);
  }
  return runs.flatMap((start) => [
    labelled.slice(start, start + SMALL.run),
    ...[any(), ...Array.from({ length: ALIKE.streamsForEach }, alike)].map((labels) =>
      someOf(labels, labelled, random),
    ),
  ]);
}

/** A few articles of each of these stories, in their order. */
function someOf(
  labels: Iterable<string | undefined>,
  labelled: readonly LabelledArticle[],
  random: () => number,
): LabelledArticle[] {
  const chosen = new Set<LabelledArticle>();
  for (const label of labels) {
    const members = labelled.filter((one) => one.label === label);
    for (const member of members) if (random() * members.length < SMALL.articlesAStory) chosen.add(member);
  }
  return labelled.filter((one) => chosen.has(one));
}
