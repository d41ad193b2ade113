import { unpackVector, type Vectors } from '../../events/index.ts';
import type { LabelledArticle } from '../../news/stories/index.ts';
import type { Sample } from '../../vectors/projection/index.ts';

/** An article is paired with a few earlier ones of its story, so that large stories do not drown the rest. */
const PARTNERS = 2;

export interface Study extends LabelledArticle {
  /** The vector of its title alone, if its lead says more. It shows how much texts of one story can differ. */
  headline?: Vectors | undefined;
}

/** An article's title and, if that says more, its lead. */
export function samplesOf({ article: { lang }, headline, vectors }: Study): Sample[] {
  return [headline, vectors].flatMap((one) => (one ? { vector: unpackVector(one.lead), lang } : []));
}

/**
 * Texts of one story: an article's title with its own lead, and each with its like in the latest articles
 * before it, of any language and of another.
 */
export function pairsWithin(studies: readonly Study[], stories: Map<string, string>): [Sample, Sample][] {
  const earlier = new Map<string | undefined, Sample[][]>();
  const pairs: [Sample, Sample][] = [];
  for (const study of studies) {
    const story = stories.get(study.article.id);
    const [own, others] = [samplesOf(study), earlier.get(story) ?? []];
    const foreign = others.filter(([title]) => title?.lang !== study.article.lang);
    for (const partner of new Set([...others.slice(-PARTNERS), ...foreign.slice(-PARTNERS)])) {
      for (const [index, sample] of own.entries()) if (partner[index]) pairs.push([sample, partner[index]]);
    }
    if (own[0] && own[1]) pairs.push([own[0], own[1]]);
    others.push(own);
    earlier.set(story, others);
  }
  return pairs;
}
