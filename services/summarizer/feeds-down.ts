import { topics } from '../../libs/events/index.ts';
import { messageOf } from '../../libs/platform/errors/index.ts';
import type { Log } from '../../libs/platform/telemetry/index.ts';
import type { Runtime } from '../../libs/stream/index.ts';

/** The names of the feeds in a language that are failing now. */
export type FeedsDown = (lang: string) => string[];

const LONGEST_NAME = 60;

/**
 * Follows the health of all feeds until the signal. The topic cannot be an input of the stage, whose tasks
 * would each see one partition of it.
 */
export function watchFeeds(runtime: Pick<Runtime, 'read'>, signal: AbortSignal, log: Log): FeedsDown {
  const failing = new Map<string | null, { lang?: string; name: string }>();

  async function follow(): Promise<void> {
    for await (const { key, value } of runtime.read(topics.feedStatus, { follow: true, signal })) {
      if (value?.state !== 'failing') failing.delete(key);
      // A feed's whole address may hold a key, and stories are public.
      else
        failing.set(key, {
          lang: value.lang,
          name: value.name ?? (URL.parse(value.url)?.hostname || 'a file'),
        });
    }
  }
  follow().catch((error) => {
    failing.clear();
    if (!signal.aborted) log.warn(`stories will not name the feeds that are down: ${messageOf(error)}`);
  });

  return (lang) =>
    [...failing.values()]
      .filter((feed) => feed.lang === lang)
      .map(({ name }) => name.slice(0, LONGEST_NAME).toWellFormed());
}
