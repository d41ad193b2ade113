import type { ComparerOptions } from './article.ts';
import type { Board, Verdict } from './board.ts';
import { type Hearing, hearingOf } from './hearing.ts';
import { judge } from './verdict.ts';

/** Judges anew each claim for which something that its verdict rests on has changed, and marks it stale. */
export function judgeAll(board: Board, options: ComparerOptions): void {
  const hearing: Hearing = board.members.size > 0 ? hearingOf(board) : new Map();
  const heard = JSON.stringify([...hearing]);
  const isShaken = ({ evidence, consulted }: Verdict) =>
    heard !== board.hearing ||
    evidence.some(({ record }) => board.unsaved.has(record.id)) ||
    consulted.some((id) => board.reshaped.has(id));
  for (const [id, verdict] of board.verdicts) if (isShaken(verdict)) board.stale.add(id);
  board.hearing = heard;
  board.reshaped.clear();

  const grounds = { ...options.parameters.byMeaning, hearing };
  for (const id of board.stale) {
    if (board.members.has(id)) board.verdicts.set(id, judge(board, id, grounds, options));
    else board.verdicts.delete(id);
  }
}
