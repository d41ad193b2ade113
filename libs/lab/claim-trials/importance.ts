import { countWords } from '../../language/text/index.ts';
import type { ComparedArticle } from '../../news/claims/index.ts';
import { compare, type Matcher, WORDS } from './trial.ts';

/**
 * The quotes of a comparison's parts; with no matcher, those of `lead`: each article's
 * first sentence, then each second, and so on.
 */
export function partsTogether(articles: readonly ComparedArticle[], matcher?: Matcher): Quoted[] {
  if (!matcher) return lead(articles);
  const { claims, comparison } = compare(articles, matcher);
  const shown = new Set([comparison.shared, ...Object.values(comparison.only)].flat());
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
