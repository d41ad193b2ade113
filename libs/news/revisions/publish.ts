import {
  type Claim,
  claimsNamedBy,
  fingerprint,
  partKey,
  type Story,
  type StoryArticle,
  type StoryPart,
} from '../../events/index.ts';
import type { Compared } from '../claims/index.ts';
import type { ArticleChange, Member, Quotes, StoryDraft } from './draft.ts';
import { labelsOf } from './labels.ts';
import { openingOf } from './member.ts';
import { bytesOf, MAX_STORY_BYTES, trim } from './trim.ts';

/** The ids of added and removed articles take at most this much of one event. The rest go in the next. */
const CHANGES_BYTES = 16 * 1024;
/** More than an event can hold, since none is under a hundred bytes. */
const MOST_CLAIMS = MAX_STORY_BYTES / 100;

export interface Revision {
  /** Within the size of an event. */
  story: Story;
  /** Its records on `story-parts`, the head last. Null removes a part. */
  parts: [key: string, part: StoryPart | null][];
  /** The articles that it adds. */
  added: Member[];
  /** The claims that it adds, or confirms in another language. */
  judged: Claim[];
  /** With it, fresh news gives the story a second publisher. A part of another story is nothing new. */
  isNewStory: boolean;
}

const NO_CHANGES: Story['changes'] = {
  articlesAdded: [],
  articlesRemoved: [],
  languagesJoined: [],
  claimsAdded: [],
  claimsConfirmed: [],
  claimsRemoved: [],
  figuresRevised: [],
};

/** The revisions that take a story from what was last published to this content: none if nothing differs. */
export function publish(
  draft: StoryDraft,
  { title, summary }: Quotes,
  compared: Compared,
  status: Story['status'],
): Revision[] {
  const { head } = draft;
  const { comparison, basis, figures } = compared;
  const { isCut, ...labels } = labelsOf(draft);
  const facts = { ...factsOf(draft), ...labels, title, summary, comparison, basis, figures };
  const digest = fingerprint(JSON.stringify(facts), status);
  const changes = [...draft.changes.entries()];
  const { arrived } = head;
  head.arrived = undefined;
  const claimParts = partsOfClaims(draft.id, compared);
  const partsDiffer =
    claimParts.length > 0 || changes.some(([, change]) => change !== 'annotated' && change !== 'passed');
  if (digest === head.shown?.digest && !partsDiffer) return [];

  const backfill = arrived ? arrived === 'backfill' : isAllBackfill(draft);
  const wasAlone = head.revision === 0 || head.isAlone === true;
  head.isAlone = (wasAlone && head.publishers < 2) || undefined;
  const isNewStory = wasAlone && !head.isAlone && !backfill && !head.splitFrom;
  const languagesJoined = facts.languages.filter((lang) => !head.shown?.languages.includes(lang));
  const listing = latestArticles(draft);
  const claims = compared.claims
    .slice(0, claimsNamedBy(comparison).size + MOST_CLAIMS)
    .map((claim) => ({ ...claim, basis }));
  const batches = inBatches(changes);
  head.shown = { title, summary, languages: facts.languages, digest };

  return batches.map((batch, index) => {
    const { articleParts, added, articlesAdded, articlesRemoved } = takeChanges(draft, batch);
    const isLast = index === batches.length - 1;
    const story = {
      id: draft.id,
      revision: ++head.revision,
      status: isLast ? status : 'open',
      mergedInto: isLast && status === 'merged' ? head.mergedInto : undefined,
      ...facts,
      changes: {
        ...NO_CHANGES,
        articlesAdded,
        articlesRemoved,
        ...(index === 0 && { languagesJoined, ...compared.changes }),
      },
      trimmed: false,
      backfill,
    };
    const parts = articleParts.concat(index === 0 ? claimParts : []);
    parts.push([partKey(draft.id, 'head'), { kind: 'head', story }]);
    return {
      story: trim({ ...story, articles: listing, claims, trimmed: isCut }),
      parts,
      added,
      judged: index === 0 ? judgedIn(compared) : [],
      isNewStory: index === 0 && isNewStory,
    };
  });
}

function isAllBackfill({ members }: StoryDraft): boolean {
  for (const [, { part }] of members.entries()) if (!part.backfill) return false;
  return true;
}

function partsOfClaims(storyId: string, { updated, changes }: Compared): Revision['parts'] {
  const parts: Revision['parts'] = updated.map((claim) => [
    partKey(storyId, 'claim', claim.id),
    { kind: 'claim', claim },
  ]);
  for (const id of changes.claimsRemoved) parts.push([partKey(storyId, 'claim', id), null]);
  return parts;
}

function judgedIn({ updated, changes }: Compared): Claim[] {
  const ids = new Set([...changes.claimsAdded, ...changes.claimsConfirmed.map(({ id }) => id)]);
  return updated.filter(({ id }) => ids.has(id));
}

function factsOf({ head, languages }: StoryDraft) {
  const { mergedFrom, splitFrom, splitCause, publishers, coverage, updatedAt = '' } = head;
  const openedAt = coverage[languages[0] ?? '']?.firstPublished ?? updatedAt;
  return {
    mergedFrom,
    splitFrom,
    about: head.about,
    splitCause,
    follows: head.follows?.filter((id) => !mergedFrom.includes(id)) ?? [],
    openedAt,
    updatedAt,
    languages,
    publishers,
    coverage,
    degraded: head.degradedArticles > 0,
  };
}

/** In order of date. Of a large story, only a little more than an event can hold. */
function latestArticles({ listing }: StoryDraft): StoryArticle[] {
  const articles: StoryArticle[] = [];
  let size = 0;
  for (const [, article] of listing.entries()) {
    articles.push(article);
    size += bytesOf(article);
    if (size > MAX_STORY_BYTES) break;
  }
  return articles.sort((a, b) => Date.parse(a.published) - Date.parse(b.published));
}

type Batch = [articleId: string, change: ArticleChange][];

/** At least one batch, though it may be empty. */
function inBatches(changes: Batch): Batch[] {
  const batches: Batch[] = [[]];
  let size = 0;
  for (const [id, change] of changes) {
    const more = change === 'added' || change === 'removed' ? bytesOf(id) + 1 : 0;
    if (size + more > CHANGES_BYTES) {
      batches.push([]);
      size = 0;
    }
    size += more;
    batches.at(-1)?.push([id, change]);
  }
  return batches;
}

function takeChanges(draft: StoryDraft, batch: Batch) {
  const articleParts: Revision['parts'] = [];
  const added: Member[] = [];
  const articlesRemoved: string[] = [];
  for (const [id, change] of batch) {
    const member = draft.members.get(id);
    articleParts.push([
      partKey(draft.id, 'article', id),
      member
        ? { kind: 'article', article: member.part, meaning: meaningOf(member), opening: openingOf(member) }
        : null,
    ]);
    if (change === 'removed') articlesRemoved.push(id);
    else if (member && change === 'added') added.push(member);
    draft.changes.delete(id);
  }
  return { articleParts, added, articlesAdded: added.map(({ part }) => part.id), articlesRemoved };
}

function meaningOf({ meaning, lead }: Member): Member['meaning'] {
  if (!lead || (meaning && meaning.encoder !== lead.encoder)) return meaning;
  return { encoder: lead.encoder, headline: meaning?.headline, lead: lead.direction };
}
