import { type ArticleChange, listingKey, type Member, type StoryDraft } from './draft.ts';
import { listed } from './member.ts';
import { offerToSample } from './sample.ts';
import { tally } from './tally.ts';

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Puts an article into its story, or replaces what the story had under its id. Tells what that came to. */
export function putMember(draft: StoryDraft, member: Member, sampleSize: number): 'new' | 'changed' | 'same' {
  const { id, lang, published } = member.part;
  const before = draft.members.get(id);
  if (before && isSame(before, member)) return 'same';

  // In before out, so that a language with one article keeps its coverage.
  tally(draft, member, 1);
  if (before) forget(draft, before);
  draft.members.set(id, member);
  draft.listing.set(listingKey(member.part), listed(member));
  offerToSample(draft, member, sampleSize);
  if (before && (before.part.lang !== lang || before.part.published !== published))
    reread(draft, before.part.lang, sampleSize);

  draft.changes.set(id, changeOf(draft.changes.get(id), before, member));
  if (!before) draft.noteArrival(member);
  return before ? 'changed' : 'new';
}

export function removeMember(draft: StoryDraft, id: string, sampleSize: number): void {
  const member = draft.members.get(id);
  if (!member) return;
  forget(draft, member);
  draft.members.delete(id);
  for (const [, latest] of draft.listing.entries({ limit: 1 })) draft.head.updatedAt = latest.published;
  draft.uncompared.set(id, 'whole');
  reread(draft, member.part.lang, sampleSize);
  if (draft.changes.get(id) === 'added') draft.changes.delete(id);
  else draft.changes.set(id, 'removed');
}

function forget(draft: StoryDraft, member: Member): void {
  tally(draft, member, -1);
  draft.listing.delete(listingKey(member.part));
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
function reread(draft: StoryDraft, lang: string, sampleSize: number): void {
  const coverage = draft.head.coverage[lang];
  delete draft.head.sample[lang];
  if (!coverage) return;
  for (const [, { id, lang: its, published }] of draft.listing.entries()) {
    const member = its === lang && draft.members.get(id);
    if (!member) continue;
    coverage.firstPublished = published;
    offerToSample(draft, member, sampleSize);
  }
}
