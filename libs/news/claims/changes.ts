import { type Claim, type ClaimChanges, type Figure, fingerprint } from '../../events/index.ts';
import type { Board, Tables } from './board.ts';

/** Compares the stale claims, now judged, and the figures with what was last told, and notes them as told. */
export function tell(
  board: Board,
  tables: Tables,
  figures: readonly Figure[],
): { updated: Claim[]; changes: ClaimChanges } {
  const updated: Claim[] = [];
  const changes: ClaimChanges = {
    claimsAdded: [],
    claimsConfirmed: [],
    claimsRemoved: [],
    figuresRevised: revisedFigures(board, figures),
  };
  for (const id of [...board.stale].sort()) {
    const claim = board.verdicts.get(id)?.claim;
    const before = board.told.get(id);
    if (!claim) {
      if (board.told.delete(id)) changes.claimsRemoved.push(id);
      tables.claims.delete(board.key(id));
      continue;
    }
    const told = { digest: fingerprint(JSON.stringify(claim)), languages: claim.languages };
    if (told.digest === before?.digest) continue;
    board.told.set(id, told);
    tables.claims.set(board.key(id), told);
    updated.push(claim);
    const languages = claim.languages.filter((lang) => !before?.languages.includes(lang));
    if (!before) changes.claimsAdded.push(id);
    else if (languages.length > 0) changes.claimsConfirmed.push({ id, languages });
  }
  board.stale.clear();
  return { updated, changes };
}

function revisedFigures({ head }: Board, figures: readonly Figure[]): string[] {
  const before = head.figures;
  head.figures = Object.fromEntries(figures.map(({ id, values }) => [id, values.map(({ value }) => value)]));
  return figures.map(({ id }) => id).filter((id) => String(before[id]) !== String(head.figures[id]));
}
