import { type CompleteArticle, claimsNamedBy } from '../../events/index.ts';
import { countWords } from '../../language/text/index.ts';
import type { ComparedArticle } from '../../news/claims/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import type { References } from '../summary-trials/index.ts';
import { compare, forComparing, MATCHERS, type Matcher, type MatchersFor, WORDS } from './trial.ts';

/** As in the paper, some articles in each of two languages; none is a translation of another. */
const SETUP = {
  en: (all: CompleteArticle[]) => all.slice(0, 5),
  fr: (all: CompleteArticle[]) => all.slice(-5),
};

/** A quote can match only references in its own language, so the recalls in the two languages are added. */
export async function tryImportance(
  stories: ReadonlyMap<string, readonly CompleteArticle[]>,
  references: References,
  matchersFor: MatchersFor,
) {
  const totals = ([...MATCHERS, 'lead'] as const).map((method) => ({ method, rouge1: 0, rouge2: 0 }));
  let count = 0;
  for (const [story, group] of stories) {
    const sides = Object.entries(SETUP).map(([lang, pick]) =>
      pick(group.filter((article) => article.lang === lang)),
    );
    const isReferenced = (lang: string) =>
      references.tasks.some((task) => task.story === story && task.lang === lang);
    if (sides.some((side) => side.length === 0) || !Object.keys(SETUP).every(isReferenced)) continue;
    const articles = sides.flat().map(forComparing);
    const matchers = await matchersFor(articles);
    count++;
    for (const total of totals) {
      const quotes = partsTogether(articles, total.method === 'lead' ? undefined : matchers[total.method]);
      for (const lang of Object.keys(SETUP)) {
        const text = quotes.flatMap((quote) => (quote.lang === lang ? quote.text : [])).join('\n');
        const scores = references.score({ story, lang }, text);
        total.rouge1 += scores['ROUGE-1'].recall;
        total.rouge2 += scores['ROUGE-2'].recall;
      }
    }
  }
  if (count === 0) throw new Failure('no story has articles and references in both English and French');
  return totals.map(({ method, rouge1, rouge2 }) => ({
    method,
    stories: count,
    rouge1: rouge1 / count,
    rouge2: rouge2 / count,
  }));
}

/**
 * The quotes of a comparison's parts; with no matcher, those of `lead`: each article's
 * first sentence, then each second, and so on.
 */
function partsTogether(articles: readonly ComparedArticle[], matcher?: Matcher): Quoted[] {
  if (!matcher) return lead(articles);
  const { claims, comparison } = compare(articles, matcher);
  const shown = claimsNamedBy(comparison);
  return claims.flatMap(({ id, evidence }) => (shown.has(id) ? evidence.slice(0, 1) : []));
}

interface Quoted {
  text: string;
  lang: string;
}

function lead(articles: readonly ComparedArticle[]): Quoted[] {
  const sentences = articles
    .flatMap(({ lang, sentences }) => sentences.map((sentence) => ({ ...sentence, lang })))
    .filter(({ position }) => position > 0)
    .sort((a, b) => a.position - b.position);
  let left = WORDS;
  return sentences.filter(({ text, lang }) => {
    const words = countWords(text, lang);
    if (words > left) return false;
    left -= words;
    return true;
  });
}
