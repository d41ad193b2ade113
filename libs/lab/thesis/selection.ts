import type { Sentence, SummaryRequest } from '../../news/summaries/index.ts';
import { indexOfLargest } from '../../vectors/dense/index.ts';
import type { Ranking } from './ranking.ts';

/** With less room than this, whatever still fits is a fragment from far down the ranking. */
const LEAST_ROOM = 6;

/**
 * The sentences to rank, in the order given. A title counts only where its article has nothing else.
 * Of too many, each language keeps an equal share, taken from the tops of its articles.
 */
export function candidates(sentences: readonly Sentence[], most: number, lang: string): Sentence[] {
  const withText = new Set(
    sentences.filter(({ position }) => position > 0).map(({ articleId }) => articleId),
  );
  const usable = sentences.filter(({ position, articleId }) => position > 0 || !withText.has(articleId));
  const taken = new Map<string, number>();
  const turns = usable
    .toSorted((a, b) => a.position - b.position)
    .map((sentence) => {
      const turn = taken.get(sentence.lang) ?? (sentence.lang === lang ? 0 : 0.5);
      taken.set(sentence.lang, turn + 1);
      return { sentence, turn };
    })
    .sort((a, b) => a.turn - b.turn);
  const kept = new Set(turns.slice(0, most).map(({ sentence }) => sentence));
  return usable.filter((sentence) => kept.has(sentence));
}

/**
 * Walks down the ranking and takes what fits. Strategy A passes over foreign sentences; B takes the
 * most similar sentence of the summary's language in place of each. The result keeps the order given.
 */
export function select(
  sentences: readonly Sentence[],
  { scores, similarities, repeatAbove = Infinity }: Ranking,
  { lang, words }: Pick<SummaryRequest, 'lang' | 'words'>,
  strategy: 'a' | 'b',
): Sentence[] {
  const ranked = sentences
    .map((sentence, at) => ({ sentence, at, score: scores[at] ?? 0 }))
    .sort((a, b) => b.score - a.score || a.sentence.position - b.sentence.position);
  const native = ranked.filter(({ sentence }) => sentence.lang === lang);
  type Entry = (typeof ranked)[number];
  const similarity = (a: Entry, b: Entry) => similarities?.[a.at]?.[b.at] ?? 0;
  const counterpart = (entry: Entry) =>
    entry.sentence.lang === lang
      ? entry
      : native[indexOfLargest(native.map((own) => similarity(entry, own)))];

  const chosen: Entry[] = [];
  let room = words;
  for (const entry of strategy === 'a' ? native : ranked.map(counterpart)) {
    if (!entry || entry.sentence.words > room) continue;
    const repeats = (other: Entry) =>
      other.sentence.text === entry.sentence.text || similarity(entry, other) > repeatAbove;
    if (chosen.some(repeats)) continue;
    chosen.push(entry);
    room -= entry.sentence.words;
    if (room < LEAST_ROOM) break;
  }
  return chosen.sort((a, b) => a.at - b.at).map(({ sentence }) => sentence);
}
