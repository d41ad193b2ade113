import type { Sentence, SummaryRequest } from './method.ts';
import { isWeakHeadline, quotableSentences } from './quotable.ts';
import { byArticle } from './sentences.ts';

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
export function findCandidates({ sentences, lang, words }: SummaryRequest): Candidate[] {
  const seen = new Set<string>();
  return byArticle(sentences.filter((sentence) => sentence.lang === lang)).flatMap((article) => {
    const found: Candidate[] = [];
    let isWhole = false;
    for (const { sentence, original, hangs } of quotableSentences(article)) {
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
