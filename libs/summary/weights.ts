import type { Sentence, SummaryRequest } from './method.ts';
import { byArticle } from './sentences.ts';
import { cosine, termsOf } from './terms.ts';

/** An article's first words count double, and the bonus halves by its third sentence. */
const emphasis = (position: number) => 1 + 1 / Math.max(1, position);

/** What a term counts for: a pair by how many of its words are not stop words, and a single stem. */
const pairWorth = (content: number) => [0.2, 0.7, 1][content] ?? 1;

/** A foreign article stresses what it puts in its title and in this many first sentences. */
const STRESSED_SENTENCES = 3;
/** Below this cosine, the nearest sentence is about something else. */
const MATCH = 0.6;

/** How much the story's articles make of each stem and pair of stems in the language to quote. */
export function weighTerms({ sentences, lang, knownVector }: SummaryRequest): Map<string, number> {
  const articles = byArticle(sentences);
  const voices = new Map<string, number>();
  const voiceOf = (first: Sentence) => `${first.lang} ${first.publisher}`;
  for (const [first] of articles)
    if (first) voices.set(voiceOf(first), (voices.get(voiceOf(first)) ?? 0) + 1);

  const foreign = articles.filter(([first]) => first?.lang !== lang).length;
  const match =
    foreign > 0 && knownVector
      ? matcher(
          sentences.filter((s) => s.lang === lang),
          knownVector,
        )
      : undefined;
  // However many foreign articles there are, together they have no more say than those that can be quoted.
  const foreignSay = 0.5 * Math.min(1, Math.max(articles.length - foreign, 2) / foreign);

  const weights = new Map<string, number>();
  for (const article of articles) {
    const [first] = article;
    if (!first) continue;
    // Four articles of one publisher count as two.
    const say = (first.lang === lang ? 1 : foreignSay) / Math.sqrt(voices.get(voiceOf(first)) ?? 1);
    const stressed = new Map<string, number>();
    for (const sentence of article) {
      const here =
        first.lang === lang ? sentence : sentence.position <= STRESSED_SENTENCES && match?.(sentence);
      if (!here) continue;
      const { stems, pairs } = termsOf(here);
      const level = emphasis(sentence.position);
      // Its first mention sets a term's weight in the article.
      const note = (term: string, worth: number) => {
        if (!stressed.has(term)) stressed.set(term, worth * level);
      };
      for (const [pair, content] of pairs) note(pair, pairWorth(content));
      for (const root of stems) note(root, 0.3);
    }
    for (const [term, weight] of stressed) weights.set(term, (weights.get(term) ?? 0) + say * weight);
  }
  return weights;
}

/** Finds the sentence among `own` that says what a foreign one says. */
function matcher(own: readonly Sentence[], vectorOf: (sentence: Sentence) => Float32Array | undefined) {
  const encoded = own.flatMap((sentence) => {
    const vector = vectorOf(sentence);
    return vector ? [{ sentence, vector }] : [];
  });
  return (foreign: Sentence): Sentence | undefined => {
    const wanted = vectorOf(foreign);
    if (!wanted) return undefined;
    let best: Sentence | undefined;
    let closest = MATCH;
    for (const { sentence, vector } of encoded) {
      const closeness = cosine(wanted, vector);
      if (closeness > closest) [best, closest] = [sentence, closeness];
    }
    return best;
  };
}
