import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { TRIGGERS } from '../../../../libs/events/index.ts';
import { filterSchema, pagingSchema } from '../../queries.ts';
import {
  alertPageSchema,
  fullStorySchema,
  type Overview,
  overviewSchema,
  revisionPageSchema,
  storyPageSchema,
} from '../../shapes.ts';
import { type Backend, type Route, refuse, route, visitorAt } from '../route.ts';

export const OF_A_STORY = {
  308: 'The story was merged into another, which `Location` names.',
  404: 'There is no such story.',
};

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
  const { model, settings } = backend;
  return [
    route({
      method: 'get',
      path: '/api/v1/stories',
      name: 'listStories',
      summary: 'Stories, filtered and searched',
      query: filterSchema.extend(pagingSchema.shape),
      gives: storyPageSchema,
      handle: ({ query }) => model.listing.list(query),
    }),
    route({
      method: 'get',
      path: '/api/v1/stories/{id}',
      name: 'getStory',
      summary: 'A story with all its articles and claims',
      gives: fullStorySchema,
      otherwise: OF_A_STORY,
      handle: ({ c }) => model.stories.full(storyIn(c, backend)),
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
      }),
      gives: alertPageSchema,
      handle: ({ query }) =>
        model.history.alerts({ ...query, story: query.story && model.stories.resolve(query.story) }),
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
          ...model.listing.facets(),
          caughtUp: model.caughtUp,
          needsToken: !isLocal,
          mayChange: role === 'change',
          signedIn: sessions.length > 0,
        };
      },
    }),
  ];
}
