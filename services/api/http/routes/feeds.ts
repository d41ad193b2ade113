import { z } from 'zod';
import {
  addFeeds,
  type FeedRow,
  feedEntrySchema,
  feedRowSchema,
  listFeeds,
  removeFeeds,
} from '../../../../libs/sources/feed-list/index.ts';
import { maskedAddress } from '../../../../libs/sources/keys/index.ts';
import { CachedRead } from '../cached-read.ts';
import { type Backend, type Route, refuse, route, visitorAt } from '../route.ts';

export const feedListSchema = z.object({ items: z.array(feedRowSchema), next: z.null() });

const webAddress = z
  .url({ protocol: /^https?$/, error: 'expected an address that begins with https:// or http://' })
  .describe('Of a feed, or of a site that names one.');

export function feedRoutes(backend: Backend): Route[] {
  const { runtime } = backend;
  const feeds = new CachedRead(() => listFeeds(runtime));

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
        // Whoever is not at this machine need not be the operator, and must not have the monitor read its network.
        const reach = visitorAt(backend, c).isLocal ? undefined : [];
        const [added] = await addFeeds(runtime, [{ ...body, reach }]);
        return (await afterChange()).find(({ url }) => url === maskedAddress(added?.feed.url ?? ''));
      },
    }),
    route({
      method: 'delete',
      path,
      name: 'removeFeed',
      summary: 'Stops following a feed; its articles stay',
      query: z.strictObject({
        url: z.url({ protocol: /^(https?|file)$/ }).describe('As the list gives it.'),
      }),
      gives: feedListSchema,
      otherwise: { 404: 'No feed has this address.' },
      handle: async ({ query }) => {
        const [problem] = (await removeFeeds(runtime, [query.url])).problems;
        return problem ? refuse(404, problem) : { items: await afterChange(), next: null };
      },
    }),
  ];
}
