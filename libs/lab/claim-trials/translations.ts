import type { ComparedArticle } from '../../news/claims/index.ts';
import { compare, type Matcher, verdictOn } from './trial.ts';

/** Every so many lines, one is removed. */
const REMOVED_EVERY = 4;

/** In a story whose languages are translations of each other, every `only` claim is wrong. */
export function falseOnly(articles: readonly ComparedArticle[], matcher: Matcher) {
  const { claims } = compare(articles, matcher);
  return { claims: claims.length, only: claims.filter(({ status }) => status === 'only').length };
}

export interface Aligned {
  lang: string;
  /** The same line says the same in every language. The first is the title. */
  lines: readonly string[];
}

/**
 * Pairs the first language's version of each document with one other, a different one each time, and removes
 * some lines from one of the two, in turn. The title always stays.
 */
export function removalCases<T extends Aligned>(documents: readonly (readonly T[])[]) {
  return documents.flatMap(([source, ...versions], index) => {
    const others = versions.toSorted((a, b) => a.lang.localeCompare(b.lang, 'en'));
    const other = others[index % others.length];
    if (!source || !other || source.lines.length !== other.lines.length) return [];
    // Languages come round in a fixed order, so the turn is shifted each round to give each both roles.
    const isSourceCut = (index + Math.floor(index / others.length)) % 2 === 0;
    const [whole, cut] = isSourceCut ? [other, source] : [source, other];
    const removed = whole.lines.flatMap((_, line) =>
      line > 0 && (line + index) % REMOVED_EVERY === 0 ? line : [],
    );
    const lines = cut.lines.filter((_, line) => !removed.includes(line));
    return [{ lang: other.lang, whole, cut: { ...cut, lines }, removed }];
  });
}

/** The verdict on each line of the whole article, given as its sentences' positions, beside the right one. */
export function findRemoved(
  [whole, cut]: readonly [ComparedArticle, ComparedArticle],
  lines: readonly (readonly number[])[],
  removed: readonly number[],
  matcher: Matcher,
) {
  const { claims } = compare([whole, cut], matcher);
  return lines.map((positions, line) => ({
    label: removed.includes(line) ? 'only' : 'shared',
    verdict: verdictOn(claims, whole, positions),
  }));
}
