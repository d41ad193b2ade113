import { dot } from '../dense/index.ts';
import { fingerprint } from '../events/index.ts';
import type { Board } from './board.ts';
import type { Statement } from './statement.ts';

/** A pair in one cluster counts for it by as much as its cosine is above this, and else against it. */
const BREAK_EVEN = 0.4;
/** Every pair in a cluster is at least this similar. */
const LEAST_COSINE = 0.3;
/** Exchanges nearly always stop after two passes. */
const MOST_PASSES = 4;
const ID_LENGTH = 12;

/**
 * Clusters by the exchange method: each statement in turn moves to the cluster where it adds most, until none
 * gains by moving. A statement may join only a cluster that holds one of its matches, and is pruned from one
 * in which it is unlike any member. A cluster is a claim, and keeps its id for as long as it has a member.
 */
export function exchange(board: Board, statements: readonly Statement[], shared: number): void {
  // Newcomers go first, so that they join the claims that there are, and not the other way round.
  const ordered = [
    ...statements.filter(({ record }) => !record.claim),
    ...statements.filter(({ record }) => record.claim).reverse(),
  ];
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const moved = ordered.filter((statement) => move(board, statement, shared));
    if (moved.length === 0) return;
  }
}

function move(board: Board, statement: Statement, shared: number): boolean {
  const { claim: current, matches = [] } = statement.record;
  const linked = matches.flatMap(({ id, probability }) =>
    probability >= shared ? (board.statements.get(id)?.record.claim ?? []) : [],
  );
  let best: { claim?: string; gain: number } = { gain: -Number.MIN_VALUE };
  for (const claim of new Set([...(current ? [current] : []), ...linked])) {
    const gain = gainIn(board.members.get(claim) ?? new Set(), statement, shared);
    if (gain > best.gain) best = { claim, gain };
  }
  if (best.claim && best.claim === current) return false;
  board.assign(statement, best.claim ?? newId(board, statement));
  return true;
}

function gainIn(members: ReadonlySet<Statement>, statement: Statement, shared: number): number {
  const { vector, record } = statement;
  const matched = record.matches?.flatMap(({ id, probability }) => (probability >= shared ? id : [])) ?? [];
  let gain = 0;
  let isLinked = false;
  let isAlone = true;
  // In a fixed order, as sums of floating-point numbers depend on it.
  for (const member of inOrder(members)) {
    // One that still waits for its vectors is judged when they come.
    if (member === statement || !member.record.matches) continue;
    const cosine = dot(vector, member.vector);
    if (cosine < LEAST_COSINE) return Number.NEGATIVE_INFINITY;
    gain += cosine - BREAK_EVEN;
    isLinked ||= matched.includes(member.record.id);
    isAlone = false;
  }
  return isLinked || isAlone ? gain : Number.NEGATIVE_INFINITY;
}

export function inOrder(statements: Iterable<Statement>): Statement[] {
  return [...statements].sort((a, b) => a.record.id - b.record.id);
}

/** From the founding statement, so that the same articles give the same ids however they were batched. */
function newId(board: Board, { record }: Statement): string {
  let id = fingerprint(record.articleId, record.text).slice(0, ID_LENGTH);
  while (board.members.has(id)) id = fingerprint(id).slice(0, ID_LENGTH);
  return id;
}
