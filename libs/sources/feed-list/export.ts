import type { Runtime } from '../../stream/index.ts';
import type { FeedEntry } from './entry.ts';
import type { FeedListSettings } from './named.ts';
import { readStatuses } from './status.ts';
import { followed } from './stored.ts';
import { knownFeeds } from './sync.ts';

/** Every feed as it was named, secrets included, with the operator's settings and the best name there is. */
export async function exportFeeds(runtime: Runtime, settings?: FeedListSettings): Promise<FeedEntry[]> {
  const statusOf = await readStatuses(runtime);
  return followed(await knownFeeds(runtime, settings)).map(
    ({ url, name, publisher, country, lang, tags, every, encoding }) => {
      return { url, name: name ?? statusOf(url)?.name, publisher, country, lang, tags, every, encoding };
    },
  );
}
