import { setImmediate } from 'node:timers/promises';
import type { Context } from 'hono';
import { z } from 'zod';
import type { SavedWatch } from '../../../../libs/events/index.ts';
import { parseQuery } from '../../../../libs/news/queries/index.ts';
import { DEFAULT_PUBLISHERS, watchDraftSchema } from '../../desk/index.ts';
import {
  type FullWatch,
  fullWatchSchema,
  type ListedWatch,
  listedWatchSchema,
  type Preview,
  previewSchema,
  type WatchList,
  watchListSchema,
} from '../../following.ts';
import { EVERY_STORY, type Filter, limit, moment, spanSchema } from '../../queries.ts';
import { type Backend, type Route, refuse, route } from '../route.ts';

const since = moment().optional().describe('Such as the last visit: `new` and `grown` count from here.');
const NO_SUCH = { 404: 'No watch has this name.' };
const TAKEN = { 409: 'Another watch has this name.' };

/** What a watch with this query catches. */
const filterOf = (q: string): Filter => ({ ...EVERY_STORY, q, by: 'words', routine: false, muted: false });

export function watchRoutes({ model, desk, settings }: Backend): Route[] {
  const missing = (name: string) => refuse(404, `there is no watch named ${name}`);
  const taken = (name: string) => refuse(409, `there is a watch named ${name} already`);
  const nameIn = (c: Context) => c.req.param('name') as string;

  function listed(watch: SavedWatch): ListedWatch {
    const search = new URLSearchParams({
      watch: watch.name,
      routine: 'false',
      muted: 'false',
      sort: 'latest',
    });
    return { ...watch, feed: `${settings.publicUrl}/feed.atom?${search}` };
  }

  async function list(since?: number): Promise<WatchList> {
    const items: ListedWatch[] = [];
    for (const watch of desk.watches) {
      items.push({
        ...listed(watch),
        ...(since !== undefined && model.counts.news(filterOf(watch.query), since)),
      });
      if (since !== undefined) await setImmediate();
    }
    return { items, next: null, destinations: desk.destinations };
  }

  const path = '/api/v1/watches';
  return [
    route({
      method: 'get',
      path,
      name: 'listWatches',
      summary: 'Every watch, by name',
      query: z.strictObject({ since }),
      gives: watchListSchema,
      handle: ({ query }) => list(query.since),
    }),
    route({
      method: 'post',
      path,
      name: 'addWatch',
      summary: 'Saves a query under a name',
      body: watchDraftSchema,
      gives: listedWatchSchema,
      status: 201,
      otherwise: TAKEN,
      handle: async ({ body }) =>
        listed(await desk.saveWatch(body, body.name, () => desk.watch(body.name) && taken(body.name))),
    }),
    route({
      method: 'get',
      path: `${path}/{name}`,
      name: 'getWatch',
      summary: 'A watch, with its stories by day and what is new; `stories?watch=` lists them',
      query: spanSchema(30).extend({ since }),
      gives: fullWatchSchema,
      otherwise: NO_SUCH,
      handle: async ({ query, c }): Promise<FullWatch> => {
        const watch = desk.watch(nameIn(c)) ?? missing(nameIn(c));
        const filter = filterOf(watch.query);
        const timeline = await model.counts.timeline(filter, query);
        return { ...listed(watch), ...model.counts.news(filter, query.since), timeline };
      },
    }),
    route({
      method: 'put',
      path: `${path}/{name}`,
      name: 'putWatch',
      summary: 'Replaces a watch, or makes it; a `name` in the body renames it',
      body: watchDraftSchema.partial({ name: true }),
      gives: listedWatchSchema,
      otherwise: TAKEN,
      handle: async ({ body, c }) => {
        const given = watchDraftSchema.shape.name.safeParse(
          body.name ?? desk.watch(nameIn(c))?.name ?? nameIn(c),
        );
        const name = given.data ?? refuse(400, `the name: ${given.error?.issues[0]?.message}`);
        const check = () =>
          desk.watch(name) && desk.watch(name)?.name !== desk.watch(nameIn(c))?.name && taken(name);
        return listed(await desk.saveWatch({ ...body, name }, nameIn(c), check));
      },
    }),
    route({
      method: 'delete',
      path: `${path}/{name}`,
      name: 'removeWatch',
      summary: 'Removes a watch; its stories stay',
      gives: watchListSchema,
      otherwise: NO_SUCH,
      handle: async ({ c }) => ((await desk.removeWatch(nameIn(c))) ? list() : missing(nameIn(c))),
    }),
    route({
      method: 'get',
      path: '/api/v1/preview',
      name: 'previewWatch',
      summary: 'What a watch with this query would have caught in the last days',
      query: spanSchema(7).extend({
        q: z.string({ error: 'expected a query' }).describe('The query.'),
        minPublishers: z.coerce.number().int().min(1).default(DEFAULT_PUBLISHERS).describe('For `alerts`.'),
        limit: limit(10, 200),
      }),
      gives: previewSchema,
      handle: async ({ query }): Promise<Preview> => {
        parseQuery(query.q);
        const filter = { ...filterOf(query.q), since: model.counts.days(query).starts[0] };
        const { items, total } = await model.listing.list({ ...filter, limit: query.limit });
        const alerts = model.listing.count({ ...filter, minPublishers: query.minPublishers });
        return { total, alerts, timeline: await model.counts.timeline(filter, query), items };
      },
    }),
  ];
}
