import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { type Feed, type FeedStatus, feedSchema, feedStatusSchema } from '../../events/index.ts';
import { groupsOf, tally } from '../../platform/collections/index.ts';
import { withoutLogin } from '../../platform/http/index.ts';
import { exactDuration } from '../../platform/settings/index.ts';
import type { Runtime } from '../../stream/index.ts';
import { isFile } from '../feeds/index.ts';
import { maskedAddress } from '../keys/index.ts';
import { shownAddress } from './address.ts';
import type { FeedListSettings } from './named.ts';
import { defined, followed, namedSettings, readStatuses, settingsOf } from './stored.ts';
import { knownFeeds } from './sync.ts';

const CHECK_INTERVAL = 1000;

export const feedRowSchema = feedStatusSchema.partial({ lastPoll: true }).extend({
  ...feedSchema.pick({ publisher: true, country: true, tags: true, every: true, origin: true }).shape,
  name: z.string().describe("The outlet's name, else the feed's title, else its host."),
  state: z.enum(['waiting', ...feedStatusSchema.shape.state.options]),
  settings: feedSchema
    .pick({
      name: true,
      publisher: true,
      country: true,
      lang: true,
      tags: true,
      encoding: true,
      timeZone: true,
    })
    .extend({ every: z.string().optional() })
    .describe('Only those that were set, in the form that a change takes.'),
  hasLogin: z.literal(true).optional(),
  named: z.literal(true).optional().describe('The configuration or `--feeds` names it.'),
  list: feedSchema.shape.list,
});

/** A feed with its health. Its addresses carry no login and no key. */
export type FeedRow = z.infer<typeof feedRowSchema>;

/** Every feed that is followed. Given the settings, also those that `run` has yet to store. */
export async function listFeeds(runtime: Runtime, settings?: FeedListSettings): Promise<FeedRow[]> {
  const feeds = followed(await knownFeeds(runtime, settings));
  const statusOf = await readStatuses(runtime);
  // An earlier release kept a feed once for each login. The one that works stands for all.
  return groupsOf(feeds, ({ url }) => withoutLogin(url)).map((same) => {
    const feed = same.find(({ url }) => statusOf(url)?.state === 'ok') ?? same[0];
    return toRow(feed, statusOf(feed.url));
  });
}

function toRow(feed: Feed, status: FeedStatus | undefined): FeedRow {
  const { url, publisher, country, tags, every, origin } = feed;
  const standIn = isFile(url) ? shownAddress(url) : (URL.parse(url)?.host ?? url);
  return defined({
    ...(status ?? { url, state: 'waiting' as const, failures: 0 }),
    url: maskedAddress(url),
    movedTo: status?.movedTo && maskedAddress(status.movedTo),
    name: feed.name ?? status?.name ?? standIn,
    lang: feed.lang ?? status?.lang,
    ...{ publisher, country, tags, every, origin },
    settings: defined({ ...settingsOf(feed), every: every === undefined ? undefined : exactDuration(every) }),
    hasLogin: withoutLogin(url) !== url || undefined,
    named: namedSettings(feed) && (true as const),
    list: feed.list && shownAddress(feed.list),
  });
}

export interface FirstPolls {
  /** When the monitor started. */
  since: number;
  /** Whether to wait until one feed has answered, or all have failed. */
  wait: boolean;
  signal?: AbortSignal;
}

/** Says why no article can come, if there is no feed or none can be read. */
export async function whyNoFeedWorks(
  runtime: Runtime,
  { since, wait, signal }: FirstPolls,
): Promise<string | undefined> {
  const isFresh = ({ lastPoll = '' }: FeedRow) => Date.parse(lastPoll) >= since;
  while (!signal?.aborted) {
    const rows = await listFeeds(runtime);
    if (rows.some((row) => row.state === 'ok' && isFresh(row))) return undefined;
    if (!wait || rows.every(isFresh)) return explain(rows);
    await sleep(CHECK_INTERVAL, undefined, { signal, ref: false }).catch(() => {});
  }
  return undefined;
}

function explain(rows: readonly FeedRow[]): string | undefined {
  if (rows.length === 0) return 'there is no feed to follow; `crosswire feeds add URL` adds one';
  if (rows.some(({ error }) => !error)) return undefined;
  const counts = tally(rows.map(({ error }) => error));
  const [cause, count] = [...counts].reduce((most, other) => (other[1] > most[1] ? other : most));
  if (rows.length === 1) return `no feed could be reached: ${shownAddress(rows[0]?.url ?? '')}: ${cause}`;
  return `no feed could be reached. For ${count} of ${rows.length}: ${cause}. \`crosswire feeds list\` shows each`;
}
