import type { CompleteArticle } from '../../events/index.ts';
import {
  accuracyOf,
  compare,
  forComparing,
  MATCHERS,
  type MatchersFor,
  positionsByLine,
  verdictOn,
} from './trial.ts';

/** Every so many lines, one is removed. */
const REMOVED_EVERY = 4;

/** In a story whose languages are translations of each other, every `only` claim is wrong. */
export async function tryTranslations(
  stories: Iterable<readonly CompleteArticle[]>,
  matchersFor: MatchersFor,
) {
  const totals = MATCHERS.map((matcher) => ({ matcher, claims: 0, only: 0 }));
  for (const story of stories) {
    const articles = story.map(forComparing);
    const matchers = await matchersFor(articles);
    for (const total of totals) {
      const { claims } = compare(articles, matchers[total.matcher]);
      total.claims += claims.length;
      total.only += claims.filter(({ status }) => status === 'only').length;
    }
  }
  return totals.map((total) => ({ ...total, share: total.claims > 0 ? total.only / total.claims : null }));
}

/** A document in one of its languages. */
export interface Version {
  article: CompleteArticle;
  /** The same line says the same in every language. The first is the title. */
  lines: readonly string[];
}

/**
 * Pairs the first language's version of each document with one other, a different one each time, and removes
 * some lines from one of the two, in turn. The title always stays.
 */
export function removalCases(documents: readonly (readonly Version[])[]) {
  return documents.flatMap(([source, ...versions], index) => {
    const others = versions.toSorted((a, b) => a.article.lang.localeCompare(b.article.lang, 'en'));
    const other = others[index % others.length];
    if (!source || !other || source.lines.length !== other.lines.length) return [];
    // Languages come round in a fixed order, so the turn is shifted each round to give each both roles.
    const isSourceCut = (index + Math.floor(index / others.length)) % 2 === 0;
    const [whole, cut] = isSourceCut ? [other, source] : [source, other];
    const removed = whole.lines.flatMap((_, line) =>
      line > 0 && (line + index) % REMOVED_EVERY === 0 ? line : [],
    );
    const lines = cut.lines.filter((_, line) => !removed.includes(line));
    return [
      { lang: other.article.lang, whole: articleOf(whole), cut: articleOf({ ...cut, lines }), removed },
    ];
  });
}

function articleOf({ article, lines: [title = '', ...body] }: Version): CompleteArticle {
  return { ...article, title, text: body.join('\n') };
}

/** How well the lines that were removed from one version are found to be `only` in the other. */
export async function tryRemoval(cases: ReturnType<typeof removalCases>, matchersFor: MatchersFor) {
  const judged: { matcher: string; lang: string; label: string; verdict: string }[] = [];
  for (const { lang, whole, cut, removed } of cases) {
    const articles = [forComparing(whole), forComparing(cut)] as const;
    const matchers = await matchersFor(articles);
    for (const matcher of MATCHERS) {
      const { claims } = compare(articles, matchers[matcher]);
      for (const [line, positions] of [[0], ...positionsByLine(whole)].entries()) {
        const label = removed.includes(line) ? 'only' : 'shared';
        judged.push({ matcher, lang, label, verdict: verdictOn(claims, articles[0], positions) });
      }
    }
  }
  const row = (matcher: string, lang: string) => {
    const lines = judged.filter((line) => line.matcher === matcher && [line.lang, 'all'].includes(lang));
    return { matcher, lang, ...accuracyOf('only', lines) };
  };
  const languages = [...new Set(cases.map(({ lang }) => lang))].sort();
  return [
    ...MATCHERS.map((matcher) => row(matcher, 'all')),
    ...languages.map((lang) => row('learned', lang)),
  ];
}
