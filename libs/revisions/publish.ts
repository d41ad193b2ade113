import { fingerprint, partKey, type Story, type StoryArticle, type StoryPart } from '../events/index.ts';
import type { ArticleChange, Ledger, Member } from './ledger.ts';
import { bytesOf, MAX_STORY_BYTES, trim } from './trim.ts';

/** The ids of added and removed articles take at most this much of one event. The rest go in the next. */
const CHANGES_BYTES = 16 * 1024;

export interface Revision {
  /** Within the size of an event. */
  story: Story;
  /** Its records on `story-parts`, the head last. Null removes a part. */
  parts: [key: string, part: StoryPart | null][];
  /** The articles that it adds. */
  added: Member[];
}

/** What a reader sees of a story, apart from its articles. */
export type Content = Pick<Story, 'title' | 'summary' | 'claims' | 'comparison' | 'figures'>;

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
  ledger: Ledger,
  { claims, ...content }: Content,
  status: Story['status'],
): Revision[] {
  const { head } = ledger;
  const facts = { ...factsOf(ledger), ...content };
  const digest = fingerprint(JSON.stringify(facts), status);
  const changes = [...ledger.changes.entries()];
  const backfill = head.arrived ? head.arrived === 'backfill' : (head.shown?.backfill ?? false);
  head.arrived = undefined;
  if (digest === head.shown?.digest && changes.every(([, change]) => change === 'annotated')) return [];

  const languagesJoined = facts.languages.filter((lang) => !head.shown?.languages.includes(lang));
  const listing = latestArticles(ledger);
  const batches = inBatches(changes);
  head.shown = {
    title: content.title,
    summary: content.summary,
    languages: facts.languages,
    backfill,
    digest,
  };

  return batches.map((batch, index) => {
    const { parts, added, articlesAdded, articlesRemoved } = takeChanges(ledger, batch);
    const isLast = index === batches.length - 1;
    const story = {
      id: ledger.id,
      revision: ++head.revision,
      status: isLast ? status : 'open',
      mergedInto: isLast && status === 'merged' ? head.mergedInto : undefined,
      ...facts,
      changes: { ...NO_CHANGES, articlesAdded, articlesRemoved, ...(index === 0 && { languagesJoined }) },
      trimmed: false,
      backfill,
    };
    parts.push([partKey(ledger.id, 'head'), { kind: 'head', story }]);
    return { story: trim({ ...story, articles: listing, claims }), parts, added };
  });
}

function factsOf({ head, languages }: Ledger) {
  const { mergedFrom, publishers, coverage, updatedAt = '' } = head;
  const openedAt = coverage[languages[0] ?? '']?.firstPublished ?? updatedAt;
  return {
    mergedFrom,
    openedAt,
    updatedAt,
    languages,
    publishers,
    coverage,
    degraded: head.degradedArticles > 0,
  };
}

/** In order of date. Of a large story, only a little more than an event can hold. */
function latestArticles({ listing }: Ledger): StoryArticle[] {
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

function takeChanges(ledger: Ledger, batch: Batch) {
  const parts: Revision['parts'] = [];
  const added: Member[] = [];
  const articlesRemoved: string[] = [];
  for (const [id, change] of batch) {
    const member = ledger.members.get(id);
    parts.push([
      partKey(ledger.id, 'article', id),
      member ? { kind: 'article', article: member.part } : null,
    ]);
    if (!member) articlesRemoved.push(id);
    else if (change === 'added') added.push(member);
    ledger.changes.delete(id);
  }
  return { parts, added, articlesAdded: added.map(({ part }) => part.id), articlesRemoved };
}
