import type { Context } from 'hono';
import { z } from 'zod';
import { withoutLogin } from '../../../../libs/platform/http/index.ts';
import {
  addFeeds,
  editFeed,
  type FeedRow,
  feedAt,
  feedCheckSchema,
  feedEntrySchema,
  feedRowSchema,
  listFeeds,
  reachOf,
  removeFeeds,
  toAddress,
  wholeAddresses,
} from '../../../../libs/sources/feed-list/index.ts';
import { isFile } from '../../../../libs/sources/feeds/index.ts';
import { maskedAddress } from '../../../../libs/sources/keys/index.ts';
import { CachedRead } from '../cached-read.ts';
import { type Backend, type Route, refuse, route, visitorAt } from '../route.ts';

export const feedListSchema = z.object({ items: z.array(feedRowSchema), next: z.null() });

const webAddress = z
  .url({ protocol: /^https?$/, error: 'expected an address that begins with https:// or http://' })
  .describe('Of a feed, or of a site that names one.');

const listedAddress = z
  .url({ protocol: /^(https?|file)$/, error: 'expected an address that begins with https:// or http://' })
  .describe('As the list gives it.');

export const checkedFeedSchema = feedCheckSchema.extend({
  feed: feedRowSchema
    .optional()
    .describe(
      'The feed that is followed there. Unless `already-there`, it has another login, which adding replaces.',
    ),
});

export type CheckedFeed = z.infer<typeof checkedFeedSchema>;

const MOST_CHECKS = 4;
const NO_SUCH_FEED = 'this feed is no longer in the list';
const HIDDEN_KEY = 'the address has “hidden-…” in place of its key: type the key too';

export function feedRoutes(backend: Backend): Route[] {
  const { runtime } = backend;
  const feeds = new CachedRead(() => listFeeds(runtime));

  let checks = 0;

  // Whoever is not at this machine need not be the operator, and must not have the monitor read its network.
  const reachAt = (c: Context) => (visitorAt(backend, c).isLocal ? undefined : []);
  const rowAt = (rows: FeedRow[], address = '') => rows.find(({ url }) => url === maskedAddress(address));

  async function check(given: { url: string; encoding?: string }, c: Context): Promise<CheckedFeed> {
    const [entry] = (await wholeAddresses(runtime, [{ ...given, url: toAddress(given.url) }])).entries;
    if (!entry) refuse(400, HIDDEN_KEY);
    const known = await feedAt(runtime, entry.url);
    const feed = known && rowAt(await afterChange(), known.url);
    const hasNewLogin =
      ![known?.url, withoutLogin(entry.url)].includes(entry.url) &&
      withoutLogin(known?.url ?? '') === withoutLogin(entry.url);
    if (known && !hasNewLogin) return { result: 'already-there', feed };

    const reach = reachOf({ reach: reachAt(c) }, known);
    const { address, ...found } = await backend.checkFeed({ ...entry, reach }, c.req.raw.signal);
    const other = !known && address ? await feedAt(runtime, address) : undefined;
    if (!other) return { ...found, feed };
    return { ...found, result: 'already-there', feed: rowAt(await afterChange(), other.url) };
  }

  function afterChange(): Promise<FeedRow[]> {
    feeds.forget();
    return feeds.get();
  }

  const path = '/api/v1/feeds';
  return [
    route({
      method: 'get',
      path,
      name: 'listFeeds',
      summary: 'Every feed, with its health',
      gives: feedListSchema,
      handle: async () => ({ items: await feeds.get(), next: null }),
    }),
    route({
      method: 'post',
      path,
      name: 'addFeed',
      summary: 'Follows a feed, or changes the settings of one that is followed',
      body: feedEntrySchema.extend({ url: webAddress }),
      gives: feedRowSchema,
      status: 201,
      handle: async ({ body, c }) => {
        const [added] = await addFeeds(runtime, [{ ...body, reach: reachAt(c) }]);
        return rowAt(await afterChange(), added?.feed.url);
      },
    }),
    route({
      method: 'post',
      path: `${path}/check`,
      name: 'checkFeed',
      summary: 'Says what is at an address, and adds nothing',
      body: feedEntrySchema.extend({ url: webAddress }),
      gives: checkedFeedSchema,
      otherwise: { 429: `${MOST_CHECKS} checks are under way already.` },
      handle: ({ body: { url, encoding }, c }) => {
        if (checks >= MOST_CHECKS) refuse(429, `no more than ${MOST_CHECKS} feeds can be checked at once`);
        checks++;
        return check({ url, encoding }, c).finally(() => checks--);
      },
    }),
    route({
      method: 'put',
      path,
      name: 'editFeed',
      summary: "Replaces a feed's address and all its settings; a login stays on the same host",
      query: z.strictObject({ url: listedAddress }),
      body: feedEntrySchema.extend({ url: listedAddress.describe('The same, or a new web address.') }),
      gives: feedRowSchema,
      otherwise: { 404: 'No feed has this address.', 409: 'Another feed has the new address.' },
      handle: async ({ query, body, c }) => {
        const url = toAddress(body.url);
        if (isFile(url) && url !== toAddress(query.url))
          refuse(400, 'a new address must begin with https:// or http://');
        const feed = await editFeed(runtime, query.url, { ...body, reach: reachAt(c) });
        if (feed === 'unknown') refuse(404, NO_SUCH_FEED);
        if (feed === 'taken') refuse(409, 'another feed in the list has this address');
        return feed === 'masked' ? refuse(400, HIDDEN_KEY) : rowAt(await afterChange(), feed.url);
      },
    }),
    route({
      method: 'delete',
      path,
      name: 'removeFeed',
      summary: 'Stops following a feed; its articles stay',
      query: z.strictObject({ url: listedAddress }),
      gives: feedListSchema,
      otherwise: { 404: 'No feed has this address.' },
      handle: async ({ query }) => {
        const [problem] = (await removeFeeds(runtime, [query.url])).problems;
        return problem ? refuse(404, problem) : { items: await afterChange(), next: null };
      },
    }),
  ];
}
