import { Appraisal } from './appraisal.ts';
import type { SummaryRequest } from './method.ts';
import type { Sentence } from './sentence.ts';
import { byArticle } from './sentences.ts';

/** People know a story by its title, so that gives way only to one with this much higher log odds. */
const WORTH_CHANGING = 1;

/** The headline in the language to quote that best says what happened, as it now stands. */
export function chooseTitle(
  request: Pick<SummaryRequest, 'sentences' | 'lang' | 'knownVector' | 'appraisal'>,
  previous?: string,
): Sentence {
  const { sentences, lang, appraisal = new Appraisal(request) } = request;
  const firsts = byArticle(sentences.filter((sentence) => sentence.lang === lang)).map(([first]) => first);
  // A first sentence stands in for a missing title, but any real title is better.
  const headlines = firsts.filter(({ position }) => position === 0);
  const odds = (line: Sentence) => appraisal.asTitle(line) + (line.text === previous ? WORTH_CHANGING : 0);
  return appraisal.best(headlines.length > 0 ? headlines : firsts, odds, previous) as Sentence;
}
