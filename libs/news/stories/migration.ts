import type { StoryArticle } from '../../events/index.ts';
import type { Likeness } from '../../language/text/index.ts';
import { bytes, type State, visitPage } from '../../stream/state/index.ts';
import { KnownIds, likenessOfArticle } from './known-ids.ts';
import { Members } from './members.ts';
import { MOST_OPEN_ARTICLES, OpenStories, Story } from './open/index.ts';

const SMALL_ROWS = 2000;

/** Holds `closed` from the migration until the articles of closed stories have their likeness. */
const owedIn = (state: State) => state.table<true>('cluster-owed');

/** A part of taking the clusterer's state from one version to the next. */
export function migrateClusterer(state: State, from: number, cursor: string | undefined): string | undefined {
  return from === 1 ? noteOrigins(state, cursor) : moveStories(state);
}

/** Up to version 2, stories were JSON and in no order. Their sketches go, and are made again when the clusterer opens. */
function moveStories(state: State): string | undefined {
  const sketches = state.table('cluster-sketches', bytes);
  if (visitPage(sketches, undefined, (key) => sketches.delete(key), SMALL_ROWS) !== undefined) return '';
  const former = state.table<Pick<Story, 'number'> & { sketches: number[] }>('cluster-stories');
  const bounds = { closeAfter: Number.POSITIVE_INFINITY, maxOpenArticles: MOST_OPEN_ARTICLES };
  const stories = new OpenStories(state, bounds, (id) => id);
  const last = visitPage(
    former,
    undefined,
    (id, { sketches: _, ...story }) => {
      stories.save(Object.assign(new Story(id, story.number), story));
      former.delete(id);
    },
    SMALL_ROWS,
  );
  stories.settle(0);
  return last && '';
}

/**
 * Version 1 did not record what a replay brought, so
 * every id that it knew is kept, and so is each open story with an article that may have been replayed. Nor did
 * it keep who merged a story, so none that has merged or lost an article is split.
 */
function noteOrigins(state: State, cursor: string | undefined): string | undefined {
  const expiries = state.table('cluster-expiries', bytes);
  if (!cursor && visitPage(expiries, undefined, (key) => expiries.delete(key), SMALL_ROWS) !== undefined)
    return '';

  const [anyKnown] = state.table('cluster-sightings', bytes).entries({ limit: 1 });
  if (anyKnown) owedIn(state).set('closed', true);
  const knownIds = new KnownIds(state);
  const stories = state.table<object>('cluster-stories');
  return new Members(state).visit(cursor || undefined, ({ article, reason, barred = [] }, storyId) => {
    const sighting = knownIds.find(article.id);
    if (sighting) knownIds.amend(article.id, { ...sighting, likeness: likenessOfArticle(article) });
    if (article.backfill) stories.set(storyId, { ...stories.get(storyId), imported: true });
    const touched = reason.how === 'merged' || barred.length > 0 ? [storyId, ...barred] : [];
    for (const id of touched.map((each) => knownIds.resolve(each)))
      if (stories.has(id)) stories.set(id, { ...stories.get(id), pinned: true });
  });
}

/**
 * The migration's last part. Version 1 kept no words of a closed story's articles, so other news under their ids
 * would pass for an edit: their titles are read, once, from what was published. Gives a function that stores some of
 * them, and tells whether more are left.
 */
export async function recallClosedStories(
  state: State,
  published: () => AsyncIterable<StoryArticle>,
): Promise<() => boolean> {
  if (!owedIn(state).has('closed')) return () => false;
  const knownIds = new KnownIds(state);
  const found: [string, Likeness][] = [];
  for await (const article of published()) found.push([article.id, likenessOfArticle(article)]);
  return () => {
    for (const [id, likeness] of found.splice(-SMALL_ROWS)) {
      const sighting = knownIds.find(id);
      if (sighting && !sighting.likeness) knownIds.amend(id, { ...sighting, likeness });
    }
    if (found.length === 0) owedIn(state).delete('closed');
    return found.length > 0;
  };
}
