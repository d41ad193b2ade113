import { fingerprint } from '../../events/index.ts';
import { type ArticleChange, listingKey, type Member, type StoryDraft } from './draft.ts';
import { relabel } from './labels.ts';
import { listed } from './member.ts';
import { offerToSample } from './sample.ts';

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
  relabel(draft, before?.part, member.part);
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
  relabel(draft, member.part);
  draft.strays.delete(id);
  draft.strayOdds.delete(id);
  for (const [, latest] of draft.listing.entries({ limit: 1 })) draft.head.updatedAt = latest.published;
  draft.uncompared.set(id, 'whole');
  reread(draft, member.part.lang, sampleSize);
  draft.changes.set(id, draft.changes.get(id) === 'added' ? 'passed' : 'removed');
}

function forget(draft: StoryDraft, member: Member): void {
  tally(draft, member, -1);
  draft.readings.delete(member.part.id);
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

/** Counts an article into its story's totals, or with -1 out of them. */
function tally(draft: StoryDraft, { part, fullText, degraded }: Member, step: 1 | -1): void {
  const { head } = draft;
  const { lang, published, publisher } = part;
  const coverage = head.coverage[lang] ?? {
    articles: 0,
    publishers: 0,
    fullTexts: 0,
    firstPublished: published,
  };
  coverage.articles += step;
  coverage.publishers += countPublisher(draft, fingerprint(publisher, lang), step);
  coverage.fullTexts += fullText ? step : 0;
  if (Date.parse(published) < Date.parse(coverage.firstPublished)) coverage.firstPublished = published;
  if (coverage.articles > 0) head.coverage[lang] = coverage;
  else delete head.coverage[lang];

  head.publishers += countPublisher(draft, fingerprint(publisher), step);
  head.degradedArticles += degraded ? step : 0;
  if (!head.updatedAt || Date.parse(published) > Date.parse(head.updatedAt)) head.updatedAt = published;
}

/** Gives the change in the number of publishers. */
function countPublisher({ publishers }: StoryDraft, key: string, step: 1 | -1): number {
  const before = publishers.get(key) ?? 0;
  if (before + step > 0) publishers.set(key, before + step);
  else publishers.delete(key);
  return Math.sign(before + step) - Math.sign(before);
}
