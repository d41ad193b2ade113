import type { Comparison } from '../../events/index.ts';
import type { Ranked } from './ranking.ts';
import type { Statement } from './statement.ts';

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
    const isRepeat =
      shown.has(representative) || evidence.filter((one) => shown.has(one)).length * 2 > evidence.length;
    if (representative.words > left || isRepeat) continue;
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
