import type { Sample } from '../align/index.ts';
import { unpackVector } from '../events/index.ts';
import type { Specimen } from '../stories/index.ts';

/** An article is paired with this many earlier ones of its story, so large stories do not drown the rest. */
const PARTNERS = 2;

/** An article's title and, if it has one, its lead. */
export function samplesOf({ article: { lang }, vectors }: Specimen): Sample[] {
  const packed = [vectors?.title, vectors?.lead].filter((vector) => vector !== undefined);
  return packed.map((vector) => ({ vector: unpackVector(vector), lang }));
}

/**
 * Texts of one story: an article's title with its own lead, and each with its like in the latest articles
 * before it, of any language and of another.
 */
export function pairsWithin(
  specimens: readonly Specimen[],
  stories: Map<string, string>,
): [Sample, Sample][] {
  const earlier = new Map<string | undefined, Sample[][]>();
  const pairs: [Sample, Sample][] = [];
  for (const specimen of specimens) {
    const story = stories.get(specimen.article.id);
    const [own, others] = [samplesOf(specimen), earlier.get(story) ?? []];
    const foreign = others.filter(([title]) => title?.lang !== specimen.article.lang);
    for (const partner of new Set([...others.slice(-PARTNERS), ...foreign.slice(-PARTNERS)])) {
      for (const [index, sample] of own.entries()) if (partner[index]) pairs.push([sample, partner[index]]);
    }
    if (own[0] && own[1]) pairs.push([own[0], own[1]]);
    others.push(own);
    earlier.set(story, others);
  }
  return pairs;
}
