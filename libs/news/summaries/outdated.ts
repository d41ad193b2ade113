import { agree, areOfOneScale, differenceOf, type Mention, mentionsIn } from '../figures/index.ts';
import type { Candidate, Sentence } from './sentence.ts';
import { shareIn, termsOf } from './terms.ts';

/** A toll this near the top of an article is the event's own. Further down it may be one town's. */
const MAIN_TOLL_POSITION = 2;
/** Two sentences that count the same thing in the same words have at least this share of their stems in common. */
const SAME_STATEMENT = 0.4;

interface Count extends Mention {
  candidate: Candidate;
  toll?: string;
}

/** Puts each sentence whose figure a later report has revised out of the running, in favour of that report. */
export function withoutOutdated(candidates: readonly Candidate[]): Candidate[] {
  if (candidates.every(({ sentence }) => sentence.published === candidates[0]?.sentence.published))
    return [...candidates];
  const counts = candidates
    .flatMap(countsIn)
    .sort((a, b) => b.candidate.sentence.published - a.candidate.sentence.published);
  const outdated = new Set<Candidate>();
  for (const [index, older] of counts.entries()) {
    if (outdated.has(older.candidate)) continue;
    const newer = counts.find(
      (count, at) => at < index && !outdated.has(count.candidate) && revises(count, older, counts),
    )?.candidate;
    if (!newer) continue;
    outdated.add(older.candidate);
    newer.replaces = [...(newer.replaces ?? []), older.candidate.sentence];
  }
  for (const candidate of candidates)
    if (candidate.after && outdated.has(candidate.after)) outdated.add(candidate);
  return candidates.filter((candidate) => !outdated.has(candidate));
}

/** Tells whether one of these lines, which may be in any language, revises a figure of some line. */
export function overtakenBy(lines: readonly Sentence[]): (line: Sentence) => boolean {
  const read = new Map<Sentence, Count[]>();
  const countsOf = (sentence: Sentence) => {
    if (!read.has(sentence)) read.set(sentence, countsIn({ sentence, original: sentence, opens: true }));
    return read.get(sentence) as Count[];
  };
  return (line) => {
    const later = lines.filter(({ published }) => published > line.published);
    if (later.length === 0 || countsOf(line).length === 0) return false;
    const newer = later.flatMap(countsOf);
    const all = [
      ...newer,
      ...lines.filter(({ articleId }) => articleId === line.articleId).flatMap(countsOf),
    ];
    return countsOf(line).some((older) => newer.some((count) => revises(count, older, all)));
  };
}

function countsIn(candidate: Candidate): Count[] {
  const { text, lang, position } = candidate.sentence;
  if (!/\p{Nd}/u.test(text) && position > MAIN_TOLL_POSITION) return [];
  return mentionsIn(text, lang).map((mention) => {
    const mayBeToll = position <= MAIN_TOLL_POSITION && Number.isInteger(mention.value);
    return { ...mention, candidate, toll: mayBeToll ? mention.fate : undefined };
  });
}

function revises(newer: Count, older: Count, all: readonly Count[]): boolean {
  if (newer.candidate.after || !countTheSame(newer, older)) return false;
  const report = ({ candidate: { sentence }, ...count }: Count) => ({
    ...count,
    publisher: sentence.publisher,
    time: sentence.published,
  });
  if (differenceOf([report(older), report(newer)])?.kind !== 'revised') return false;
  // An article that gives both values tells them apart.
  const gives = ({ candidate }: Count, count: Count) =>
    all.some((own) => own.candidate.sentence.articleId === candidate.sentence.articleId && agree(own, count));
  return !gives(older, newer) && !gives(newer, older);
}

function countTheSame(a: Count, b: Count): boolean {
  if (a.unit !== b.unit || !areOfOneScale(a, b)) return false;
  if (a.toll && b.toll) return a.toll === b.toll;
  const same = (['counted', 'before', 'after'] as const).filter(
    (word) => a[word] !== undefined && a[word] === b[word],
  );
  if (same.length < 2) return false;
  const [ours, theirs] = [termsOf(a.candidate.sentence).stems, termsOf(b.candidate.sentence).stems];
  return Math.max(shareIn(ours, theirs), shareIn(theirs, ours)) >= SAME_STATEMENT;
}
