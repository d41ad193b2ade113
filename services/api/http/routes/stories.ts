import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { TRIGGERS } from '../../../../libs/events/index.ts';
import { filterSchema, pagingSchema, readerSchema } from '../../queries.ts';
import {
  alertPageSchema,
  type FullStory,
  fullStorySchema,
  type ListedStory,
  type Overview,
  overviewSchema,
  revisionPageSchema,
  storylineSchema,
  storyPageSchema,
} from '../../shapes.ts';
import { type Backend, type Route, readerOf, refuse, route, visitorAt } from '../route.ts';

export const OF_A_STORY = {
  308: 'The story was merged into another, which `Location` names.',
  404: 'There is no such story.',
};

/** An answer waits this long for the translations that it is the first to ask for. */
const TRANSLATION_TIME = 1000;

/** A row of the list has room for a title, and for the first quote that is not the title. */
function rowOf({ title, summary }: ListedStory) {
  const leads = Object.entries(summary).map(([reader, quotes]) => [
    reader,
    quotes.filter(({ text }) => text !== title[reader]?.text).slice(0, 1),
  ]);
  return { title, summary: Object.fromEntries(leads) };
}

export function noSuchStory({ model }: Backend, id: string): never {
  if (!model.caughtUp) refuse(503, `the stories are still being read, and ${id} is not yet among them`);
  refuse(404, `there is no story ${id}; it may be older than the store keeps`);
}

/** The story that the path names. For one that was merged, the client is sent to the same route of the survivor. */
export function storyIn(c: Context, backend: Backend): string {
  const id = c.req.param('id') as string;
  const current = backend.model.stories.resolve(id);
  if (current === id) return backend.model.stories.parts.head(id) ? id : noSuchStory(backend, id);
  const { pathname, search } = new URL(c.req.url);
  const location = pathname.split('/').with(4, encodeURIComponent(current)).join('/') + search;
  throw new HTTPException(308, { res: c.json({ mergedInto: current }, 308, { location }) });
}

export function storyRoutes(backend: Backend): Route[] {
  const { model, settings, translating } = backend;
  const reading = (reader?: string) => ({ reader: readerOf(backend, reader), wait: TRANSLATION_TIME });
  return [
    route({
      method: 'get',
      path: '/api/v1/stories',
      name: 'listStories',
      summary: 'Stories, filtered and searched',
      query: filterSchema.extend({ ...pagingSchema.shape, ...readerSchema.shape }),
      gives: storyPageSchema,
      handle: async ({ query }) => {
        const page = await model.listing.list(query);
        return {
          ...page,
          ...(await translating.fill(page.items, ({ id }) => id, reading(query.reader), { seen: rowOf })),
        };
      },
    }),
    route({
      method: 'get',
      path: '/api/v1/stories/{id}',
      name: 'getStory',
      summary: 'A story with all its articles and claims',
      query: readerSchema,
      gives: fullStorySchema,
      otherwise: OF_A_STORY,
      handle: async ({ query, c }) => {
        const story = model.stories.full(storyIn(c, backend)) as FullStory;
        const { items, ...more } = await translating.fill([story], ({ id }) => id, reading(query.reader));
        return { ...items[0], ...more };
      },
    }),
    route({
      method: 'get',
      path: '/api/v1/stories/{id}/storyline',
      name: 'getStoryline',
      summary: 'The stories that a story follows from, and those that follow from it',
      query: readerSchema,
      gives: storylineSchema,
      otherwise: OF_A_STORY,
      handle: ({ query, c }) => {
        const { items } = model.stories.storyline(storyIn(c, backend));
        return translating.fill(items, ({ id }) => id, reading(query.reader));
      },
    }),
    route({
      method: 'get',
      path: '/api/v1/stories/{id}/revisions',
      name: 'listRevisions',
      summary: 'What each revision of a story changed, the latest first',
      query: pagingSchema,
      gives: revisionPageSchema,
      otherwise: OF_A_STORY,
      handle: ({ query, c }) => model.history.revisions(storyIn(c, backend), query),
    }),
    route({
      method: 'get',
      path: '/api/v1/alerts',
      name: 'listAlerts',
      summary: 'Alerts, the latest first',
      query: pagingSchema.extend({
        on: z.enum(TRIGGERS).optional().describe('Only those of rules that watch for this.'),
        story: z.string().optional().describe('Only those of this story, and of any merged with it.'),
        muted: filterSchema.shape.muted,
        ...readerSchema.shape,
      }),
      gives: alertPageSchema,
      handle: async ({ query }) => {
        const isMuted = query.muted === false ? model.listing.mutedNow() : undefined;
        const page = model.history.alerts({
          ...query,
          isHidden: isMuted && ((id) => isMuted(model.stories.resolve(id))),
          story: query.story && model.stories.resolve(query.story),
        });
        const quotes = page.items.map((event) => ({ event, quote: event.data.quote }));
        const storyOf = ({ event }: (typeof quotes)[number]) => model.stories.resolve(event.data.storyId);
        const { items, ...more } = await translating.fill(quotes, storyOf, reading(query.reader));
        return {
          ...page,
          items: items.map(({ event, quote }) => ({ ...event, data: { ...event.data, quote } })),
          ...more,
        };
      },
    }),
    route({
      method: 'get',
      path: '/api/v1/overview',
      name: 'getOverview',
      summary: "The readers' languages, and how many stories there are by language and country",
      gives: overviewSchema,
      handle: ({ c }): Overview => {
        const { role, isLocal, sessions } = visitorAt(backend, c);
        return {
          readers: [...settings.languages],
          ...model.counts.overview(),
          caughtUp: model.caughtUp,
          needsToken: !isLocal,
          mayChange: role === 'change',
          signedIn: sessions.length > 0,
        };
      },
    }),
  ];
}
