import { fingerprint } from '../../events/index.ts';
import type { ComparedStory } from './compared-story.ts';
import { conflict, pairOdds, type Scorer } from './scorer.ts';
import { spread } from './space.ts';
import type { Statement } from './statement.ts';

/** A pair in one cluster counts for it by its log odds, which are at least this. A pair with conflicting values has no more. */
const LEAST_ODDS = -3;
/** A large cluster is known by this many of its members. */
const MOST_TRIED = 12;
/** A statement is tried in the claims of the matches that are this likely. */
const LIKELY = 0.3;
/** Exchanges nearly always stop after two passes. */
const MOST_PASSES = 4;
const ID_LENGTH = 12;

/**
 * Clusters by the exchange method: each statement in turn moves to the cluster where it adds most, until none
 * gains by moving. A statement may join only a cluster that holds a match or a match's match, and is pruned from one
 * in which it is unlike any member. A cluster is a claim, and keeps its id for as long as it has a member.
 */
export function clusterByExchange(
  story: ComparedStory,
  statements: readonly Statement[],
  scorer: Scorer,
): void {
  // Newcomers go first, so that they join the claims that there are, and not the other way round.
  const ordered = [
    ...statements.filter(({ record }) => !record.claim),
    ...statements.filter(({ record }) => record.claim).reverse(),
  ];
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const moved = ordered.filter((statement) => move(story, statement, scorer));
    if (moved.length === 0) return;
  }
}

function move(story: ComparedStory, statement: Statement, scorer: Scorer): boolean {
  const current = statement.record.claim;
  const options = claimsNear(story, statement);
  const membersOf = (claim: string) => story.members.get(claim) ?? new Set<Statement>();
  // With no match left, it stays only where it is alone.
  const mayStay = current && (options.has(current) || gainIn(membersOf(current), statement, scorer) === 0);
  let best: { claim?: string; gain: number } = { gain: -Number.MIN_VALUE };
  for (const claim of mayStay ? new Set([current, ...options]) : options) {
    const gain = gainIn(membersOf(claim), statement, scorer);
    if (gain > best.gain) best = { claim, gain };
  }
  if (best.claim && best.claim === current) return false;
  story.assign(statement, best.claim ?? newId(story, statement));
  return true;
}

/** The claims of a statement's matches, and of theirs. */
function claimsNear({ statements }: ComparedStory, statement: Statement): Set<string> {
  const claims = new Set<string>();
  const visit = ({ record }: Statement, steps: number) => {
    for (const { id, probability } of record.matches ?? []) {
      const other = probability >= LIKELY ? statements.get(id) : undefined;
      if (!other || other === statement) continue;
      if (other.record.claim) claims.add(other.record.claim);
      if (steps > 1) visit(other, steps - 1);
    }
  };
  visit(statement, 2);
  return claims;
}

function gainIn(members: ReadonlySet<Statement>, statement: Statement, scorer: Scorer): number {
  // One that still waits for its vectors is judged when they come. The order is fixed, as sums depend on it.
  const others = inOrder(members).filter((member) => member !== statement && member.isMatched);
  const tried = spread(others, MOST_TRIED);
  let gain = 0;
  for (const other of tried) {
    const odds = conflict(statement, other) ? LEAST_ODDS : pairOdds(statement, other, scorer);
    if (odds < LEAST_ODDS) return Number.NEGATIVE_INFINITY;
    gain += (odds * others.length) / tried.length;
  }
  return gain;
}

export function inOrder(statements: Iterable<Statement>): Statement[] {
  return [...statements].sort((a, b) => a.record.id - b.record.id);
}

/** From the founding statement, so that the same articles in the same order give the same ids. */
function newId(story: ComparedStory, { record }: Statement): string {
  let id = fingerprint(record.articleId, record.text).slice(0, ID_LENGTH);
  while (story.members.has(id)) id = fingerprint(id).slice(0, ID_LENGTH);
  return id;
}
