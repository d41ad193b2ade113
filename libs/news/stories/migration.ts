import { bytes, type State, visitPage } from '../../stream/state/index.ts';
import { KnownIds, likenessOfArticle } from './known-ids.ts';
import { Members } from './members.ts';

const SMALL_ROWS = 2000;

/**
 * A part of taking the clusterer's state from version 1 to 2. Version 1 did not record what a replay brought, so
 * every id that it knew is kept, and so is each open story with an article that may have been replayed.
 */
export function migrateClusterer(state: State, cursor: string | undefined): string | undefined {
  const expiries = state.table('cluster-expiries', bytes);
  if (!cursor && visitPage(expiries, undefined, (key) => expiries.delete(key), SMALL_ROWS) !== undefined)
    return '';

  const knownIds = new KnownIds(state);
  const stories = state.table<object>('cluster-stories');
  return new Members(state).visit(cursor || undefined, ({ article }, storyId) => {
    const sighting = knownIds.find(article.id);
    if (sighting) knownIds.amend(article.id, { ...sighting, likeness: likenessOfArticle(article) });
    if (article.backfill) stories.set(storyId, { ...stories.get(storyId), imported: true });
  });
}
