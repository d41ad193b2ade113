import { dot } from '../../vectors/dense/index.ts';
import type { Appraisal } from './appraisal.ts';
import type { SummaryRequest } from './method.ts';
import { chanceOf } from './parameters.ts';
import { isWeakHeadline, quotableSentences } from './quotable.ts';
import type { Candidate, Sentence } from './sentence.ts';
import { byArticle } from './sentences.ts';

/** A longer text says in whole sentences all that its headline does. */
const TEASER_SENTENCES = 3;
/** In lines, with its headline. */
const LONGEST_TEASER = 7;
/** Sentences with nothing in common lie about this close. */
const UNRELATED_COSINE = 0.1;
/** A line that is this likely to be filler is not quoted. */
const FILLER = 0.4;

/** The whole statements in the language to quote, and the headlines of articles that have few. */
export function findCandidates(
  { sentences, lang, words, title }: SummaryRequest,
  appraisal: Appraisal,
): Candidate[] {
  const seen = new Set(title?.position === 0 ? [title.text] : []);
  const isAlone = sentences.every(({ articleId }) => articleId === sentences[0]?.articleId);
  const isFiller = (line: Sentence) => chanceOf(appraisal.asFiller(line)) >= FILLER;
  return byArticle(sentences.filter((sentence) => sentence.lang === lang)).flatMap((article) => {
    const found: Candidate[] = [];
    let statements = 0;
    const quotable = isStrayTeaser(article, appraisal) ? [] : quotableSentences(article);
    for (const { sentence, original, hangs } of quotable) {
      const before = found.at(-1);
      const after = before?.sentence.position === sentence.position - 1 ? before : undefined;
      if (sentence.words > words || (hangs && !after) || isFiller(original)) continue;
      const opens = statements++ === 0;
      if (seen.has(sentence.text)) continue;
      seen.add(sentence.text);
      found.push({
        sentence,
        original,
        opens,
        ofFullText: article.length > LONGEST_TEASER,
        after: hangs ? after : undefined,
      });
    }
    const [headline] = article;
    if (statements > (isAlone ? 0 : TEASER_SENTENCES) || headline.position > 0 || headline.words > words)
      return found;
    if (seen.has(headline.text) || isWeakHeadline(headline) || isFiller(headline)) return found;
    seen.add(headline.text);
    return [{ sentence: headline, original: headline, opens: true }, ...found];
  });
}

/** A live page or a front page keeps a teaser that has nothing to do with its headline of the moment. */
function isStrayTeaser([title, ...text]: readonly Sentence[], appraisal: Appraisal): boolean {
  const headline = title?.position === 0 && text.length <= TEASER_SENTENCES && appraisal.vectorOf(title);
  if (!headline || isWeakHeadline(title)) return false;
  return text.every((sentence) => {
    const vector = appraisal.vectorOf(sentence);
    return vector && dot(vector, headline) < UNRELATED_COSINE;
  });
}
