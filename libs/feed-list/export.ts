import { topics } from '../events/index.ts';
import type { Runtime } from '../stream/index.ts';
import type { FeedEntry } from './entry.ts';
import type { FeedListSettings } from './named.ts';
import { followed, latest } from './stored.ts';
import { knownFeeds } from './sync.ts';

/** Every feed as it was named, login included, with the operator's settings and the best name there is. */
export async function exportFeeds(runtime: Runtime, settings?: FeedListSettings): Promise<FeedEntry[]> {
  const statuses = await latest(runtime, topics.feedStatus);
  return followed(await knownFeeds(runtime, settings)).map(
    ({ url, name, publisher, country, lang, tags, every }) => {
      return { url, name: name ?? statuses.get(url)?.name, publisher, country, lang, tags, every };
    },
  );
}
