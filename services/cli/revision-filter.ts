import type { StoryEvent } from '../../libs/events/index.ts';
import { matcherOf, parseQuery, searchableOf } from '../../libs/news/queries/index.ts';
import type { Runtime } from '../../libs/stream/index.ts';
import { openDesk } from './desk.ts';
import type { Session } from './session.ts';
import { queryText } from './typed-query.ts';

/** Lets through the revisions that match, and the one that ends a story which did, so that none is left hanging. */
export async function revisionFilter(session: Session, runtime: Runtime, typed: string) {
  const { names } = await openDesk(session, runtime);
  const matches = matcherOf(parseQuery(queryText([typed], names)), {
    readers: session.settings.languages,
    names,
  });
  const open = new Set<string>();
  return ({ data: story }: StoryEvent): boolean => {
    const isMatch = matches(searchableOf(story)) !== undefined;
    if (story.status !== 'open') return open.delete(story.id) || isMatch;
    if (isMatch) open.add(story.id);
    return isMatch;
  };
}
