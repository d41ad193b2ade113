import { type ArticleChange, type Ledger, listingKey, type Member } from './ledger.ts';
import { listed } from './member.ts';
import { offerToSample } from './sample.ts';
import { tally } from './tally.ts';

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Puts an article into its story, or replaces what the story had under its id. Tells what that came to. */
export function putMember(ledger: Ledger, member: Member, sampleSize: number): 'new' | 'changed' | 'same' {
  const { id, lang, published } = member.part;
  const before = ledger.members.get(id);
  if (before && isSame(before, member)) return 'same';

  // In before out, so that a language with one article keeps its coverage.
  tally(ledger, member, 1);
  if (before) forget(ledger, before);
  ledger.members.set(id, member);
  ledger.listing.set(listingKey(member.part), listed(member));
  offerToSample(ledger, member, sampleSize);
  if (before && (before.part.lang !== lang || before.part.published !== published))
    reread(ledger, before.part.lang, sampleSize);

  ledger.changes.set(id, changeOf(ledger.changes.get(id), before, member));
  if (!before) ledger.noteArrival(member);
  return before ? 'changed' : 'new';
}

export function removeMember(ledger: Ledger, id: string, sampleSize: number): void {
  const member = ledger.members.get(id);
  if (!member) return;
  forget(ledger, member);
  ledger.members.delete(id);
  for (const [, latest] of ledger.listing.entries({ limit: 1 })) ledger.head.updatedAt = latest.published;
  ledger.uncompared.set(id, 'whole');
  reread(ledger, member.part.lang, sampleSize);
  if (ledger.changes.get(id) === 'added') ledger.changes.delete(id);
  else ledger.changes.set(id, 'removed');
}

function forget(ledger: Ledger, member: Member): void {
  tally(ledger, member, -1);
  ledger.listing.delete(listingKey(member.part));
}

function changeOf(
  pending: ArticleChange | undefined,
  before: Member | undefined,
  now: Member,
): ArticleChange {
  if (!before) return pending === 'removed' ? 'edited' : 'added';
  if (pending === 'added' || pending === 'edited') return pending;
  return isSame(listed(before), listed(now)) ? 'annotated' : 'edited';
}

/** A language has lost an article, so its sample and its first date are made anew. That is rare. */
function reread(ledger: Ledger, lang: string, sampleSize: number): void {
  const coverage = ledger.head.coverage[lang];
  delete ledger.head.sample[lang];
  if (!coverage) return;
  for (const [, { id, lang: its, published }] of ledger.listing.entries()) {
    const member = its === lang && ledger.members.get(id);
    if (!member) continue;
    coverage.firstPublished = published;
    offerToSample(ledger, member, sampleSize);
  }
}
