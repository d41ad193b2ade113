import type { Comparison } from '../../events/index.ts';
import type { ComparedStory, Verdict } from './compared-story.ts';
import type { Statement } from './statement.ts';
import type { Frequencies } from './vocabulary.ts';

/** A statement's TF-IDF is spread over this many terms more than it has, so that a few words cannot win. */
const PRIOR_TERMS = 4;
/** What a quote that leans on the sentence before it is worth, beside one that stands alone. */
const HANGING = 0.6;

interface Ranked extends Pick<Verdict, 'claim' | 'representative' | 'evidence'> {
  score: number;
}

/** By how many publishers make a claim, and by how near the top of an article one of them puts it. */
export function standingOf({ record, terms }: Statement, publishers: number, position: number): number {
  const worth = (record.hangs ? HANGING : 1) / (terms.length + PRIOR_TERMS);
  return (worth * Math.sqrt(publishers)) / Math.log2(2 + Math.max(1, position));
}

/** The claims, best first: by the mean TF-IDF of the representative's terms, and by their standing. */
export function rank(story: ComparedStory, frequencies: Frequencies): Ranked[] {
  const weigh = story.vocabulary.weigher(frequencies);
  return Array.from(story.verdicts.values(), ({ claim, representative, evidence, terms, standing }) => ({
    claim,
    representative,
    evidence,
    score: standing * weigh(terms),
  })).sort((a, b) => b.score - a.score || (a.claim.id < b.claim.id ? -1 : 1));
}

/** A claim that scores less than this share of the best in its part is not worth a reader's time. */
const CUT_OFF = 0.15;

interface Part {
  /** Undefined for the shared claims. */
  side?: string;
  claims: Ranked[];
  next: number;
  chosen: string[];
  words: number;
}

/**
 * Shares the word budget among the parts, in proportion to their numbers of claims: the part that is furthest
 * behind its share takes its best claim that fits. So each has one before any has two.
 */
export function shareBudget(ranked: readonly Ranked[], words: number): Comparison {
  const parts = partsOf(ranked);
  const shown = new Set<Statement>();
  let left = words;
  for (let part = furthestBehind(parts); part && left > 0; part = furthestBehind(parts)) {
    const { claim, representative, evidence } = part.claims[part.next++] as Ranked;
    if (representative.words > left) continue;
    const isRepeat =
      shown.has(representative) || evidence.filter((one) => shown.has(one)).length * 2 > evidence.length;
    if (isRepeat) continue;
    for (const statement of evidence) shown.add(statement);
    part.chosen.push(claim.id);
    part.words += representative.words;
    left -= representative.words;
  }
  const only = parts.flatMap(({ side, chosen }) =>
    side !== undefined && chosen.length > 0 ? [[side, chosen]] : [],
  );
  return { shared: parts[0]?.chosen ?? [], only: Object.fromEntries(only) };
}

/** The shared claims, then those of each side. */
function partsOf(ranked: readonly Ranked[]): Part[] {
  const bySide = new Map<string | undefined, Ranked[]>([[undefined, []]]);
  for (const verdict of ranked) {
    const { claim, representative, score } = verdict;
    if (claim.status === 'unsure' || !representative.record.quotable) continue;
    const side = claim.status === 'only' ? representative.side : undefined;
    const claims = bySide.get(side) ?? [];
    if (score >= (claims[0]?.score ?? 0) * CUT_OFF) claims.push(verdict);
    bySide.set(side, claims);
  }
  return Array.from(bySide, ([side, claims]) => ({ side, claims, next: 0, chosen: [], words: 0 }));
}

function furthestBehind(parts: readonly Part[]): Part | undefined {
  const used = ({ words, claims }: Part) => words / claims.length;
  let behind: Part | undefined;
  for (const part of parts) {
    if (part.next < part.claims.length && (!behind || used(part) < used(behind))) behind = part;
  }
  return behind;
}
