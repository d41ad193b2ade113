import { dot } from '../../vectors/dense/index.ts';
import type { Sentence, SummaryRequest } from './method.ts';
import { isWeakHeadline, quotableSentences } from './quotable.ts';
import { byArticle } from './sentences.ts';

const TEASER_SENTENCES = 3;
/** Sentences with nothing in common lie about this close. */
const UNRELATED_COSINE = 0.1;

/** A sentence that the summary may quote. */
export interface Candidate {
  sentence: Sentence;
  /** The sentence as its article has it, preamble and all. */
  original: Sentence;
  /** It is the first that its article offers, and so sets its own scene. */
  opens: boolean;
  /** It is quoted only straight after this one. */
  after?: Candidate;
  /** The sentences whose figures it revises. It takes over their claim to a place. */
  replaces?: Sentence[];
}

/** The whole statements in the language to quote. An article that has none offers its headline. */
export function findCandidates({ sentences, lang, words, knownVector }: SummaryRequest): Candidate[] {
  const seen = new Set<string>();
  return byArticle(sentences.filter((sentence) => sentence.lang === lang)).flatMap((article) => {
    const found: Candidate[] = [];
    let isWhole = false;
    const statements = isStrayTeaser(article, knownVector) ? [] : quotableSentences(article);
    for (const { sentence, original, hangs } of statements) {
      const before = found.at(-1);
      const after = before?.sentence.position === sentence.position - 1 ? before : undefined;
      if (sentence.words > words || (hangs && !after)) continue;
      const opens = !isWhole;
      isWhole = true;
      if (seen.has(sentence.text)) continue;
      seen.add(sentence.text);
      found.push({ sentence, original, opens, after: hangs ? after : undefined });
    }
    const [title] = article;
    if (isWhole || title?.position !== 0 || title.words > words || isWeakHeadline(title)) return found;
    return [{ sentence: title, original: title, opens: true }];
  });
}

/** A live page or a front page keeps a teaser that has nothing to do with its headline of the moment. */
function isStrayTeaser(
  [title, ...text]: readonly Sentence[],
  knownVector: SummaryRequest['knownVector'],
): boolean {
  const headline = title?.position === 0 && text.length <= TEASER_SENTENCES && knownVector?.(title);
  if (!headline) return false;
  return text.every((sentence) => {
    const vector = knownVector?.(sentence);
    return vector && dot(vector, headline) < UNRELATED_COSINE;
  });
}
