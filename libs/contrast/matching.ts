import { dotProducts } from '../dense/index.ts';
import type { Board } from './board.ts';
import { featuresOf, probabilityOf } from './matcher.ts';
import type { Scorer } from './parameters.ts';
import type { Statement } from './statement.ts';

/** The nearest few of a side are judged in full. The match is nearly always among them. */
const CANDIDATES = 4;
/** Cosines are worked out for this many statements at a time, which bounds the memory. */
const BLOCK = 64;
/** An earlier statement is judged again only against one at least this near. Further ones match nothing. */
const NEAR = 0.15;

/** An article does not repeat itself, except for its title. */
function mayMatch({ record: a }: Statement, { record: b }: Statement): boolean {
  return a.articleId !== b.articleId || (a.position === 0) !== (b.position === 0);
}

/**
 * Finds, for each statement not yet matched, its best match on each side, and offers it to the earlier
 * statements. Returns those that it matched.
 */
export function match(
  board: Board,
  statements: Statement[],
  scorer: Scorer & { shared: number },
): Statement[] {
  const fresh = statements.filter(({ record }) => !record.matches);
  const isEarlier = statements.map(({ record }) => record.matches !== undefined);
  const vectors = fresh.length > 0 ? statements.map(({ vector }) => vector) : [];
  for (const statement of fresh) {
    statement.record.matches = [];
    board.touch(statement);
  }
  const judge = (a: Statement, b: Statement) => {
    const probability = Math.round(probabilityOf(scorer, featuresOf(a, b)) * 1e4) / 1e4;
    offer(board, a, b, probability);
    offer(board, b, a, probability);
  };

  for (let start = 0; start < fresh.length; start += BLOCK) {
    const block = fresh.slice(start, start + BLOCK);
    const rows = dotProducts(
      block.map(({ vector }) => vector),
      vectors,
    );
    for (const [index, statement] of block.entries()) {
      for (const other of nearest(statement, statements, rows[index] as Float32Array))
        judge(statement, other);
    }
    for (const [column, earlier] of statements.entries()) {
      if (!isEarlier[column]) continue;
      const cosines = rows.map((row) => row[column] as number);
      for (const other of nearest(earlier, block, cosines, NEAR)) {
        if ((matchOn(earlier, other.side)?.probability ?? 0) < scorer.shared) judge(earlier, other);
      }
    }
  }
  return fresh;
}

/** The candidates on each side. */
export function nearest(
  statement: Statement,
  others: readonly Statement[],
  cosines: ArrayLike<number>,
  least = -1,
): Statement[] {
  const bySide = new Map<string, number[]>();
  for (let at = 0; at < others.length; at++) {
    const cosine = cosines[at] as number;
    const other = others[at] as Statement;
    if (cosine < least) continue;
    const best = bySide.get(other.side) ?? [];
    const last = best[CANDIDATES - 1];
    if ((last !== undefined && cosine <= (cosines[last] as number)) || !mayMatch(statement, other)) continue;
    best.push(at);
    best.sort((a, b) => (cosines[b] as number) - (cosines[a] as number)).splice(CANDIDATES);
    bySide.set(other.side, best);
  }
  return [...bySide.values()].flat().map((at) => others[at] as Statement);
}

function matchOn({ record }: Statement, side: string) {
  return record.matches?.find((match) => match.side === side);
}

function offer(board: Board, to: Statement, other: Statement, probability: number): void {
  const best = matchOn(to, other.side);
  if (best && best.probability >= probability) return;
  const better = { side: other.side, id: other.record.id, probability };
  if (best) Object.assign(best, better);
  else to.record.matches?.push(better);
  board.touch(to);
}
