import { type Claim, type ClaimChanges, type Figure, fingerprint } from '../../events/index.ts';
import type { ComparedStory, Tables } from './compared-story.ts';

/** Compares the stale claims, now judged, and the figures with what was last told, and notes them as told. */
export function takeChanges(
  story: ComparedStory,
  tables: Tables,
  figures: readonly Figure[],
): { updated: Claim[]; changes: ClaimChanges } {
  const updated: Claim[] = [];
  const changes: ClaimChanges = {
    claimsAdded: [],
    claimsConfirmed: [],
    claimsRemoved: [],
    figuresRevised: revisedFigures(story, figures),
  };
  for (const id of [...story.stale].sort()) {
    const claim = story.verdicts.get(id)?.claim;
    const before = story.told.get(id);
    if (!claim) {
      if (story.told.delete(id)) changes.claimsRemoved.push(id);
      tables.claims.delete(story.key(id));
      continue;
    }
    const told = { digest: fingerprint(JSON.stringify(claim)), languages: claim.languages };
    if (told.digest === before?.digest) continue;
    story.told.set(id, told);
    tables.claims.set(story.key(id), told);
    updated.push(claim);
    const languages = claim.languages.filter((lang) => !before?.languages.includes(lang));
    if (!before) changes.claimsAdded.push(id);
    else if (languages.length > 0) changes.claimsConfirmed.push({ id, languages });
  }
  story.stale.clear();
  return { updated, changes };
}

function revisedFigures({ head }: ComparedStory, figures: readonly Figure[]): string[] {
  const before = head.figures;
  head.figures = Object.fromEntries(figures.map(({ id, values }) => [id, values.map(({ value }) => value)]));
  return figures.map(({ id }) => id).filter((id) => String(before[id]) !== String(head.figures[id]));
}
