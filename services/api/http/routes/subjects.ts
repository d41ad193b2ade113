import { z } from 'zod';
import {
  entityListSchema,
  type FullEntity,
  facetsSchema,
  fullEntitySchema,
  timelineSchema,
} from '../../following.ts';
import { EVERY_STORY, filterSchema, limit, spanSchema } from '../../queries.ts';
import { type Backend, type Route, refuse, route } from '../route.ts';

export function subjectRoutes({ model }: Backend): Route[] {
  return [
    route({
      method: 'get',
      path: '/api/v1/facets',
      name: 'getFacets',
      summary: "The topics, countries, names, languages and tags of a list's stories, with counts",
      query: filterSchema.extend({ limit: limit(20, 300) }),
      gives: facetsSchema,
      handle: ({ query }) => model.counts.facets(query, query.limit),
    }),
    route({
      method: 'get',
      path: '/api/v1/timeline',
      name: 'getTimeline',
      summary: "How many of a list's stories began on each day",
      query: filterSchema.extend(spanSchema(30).shape),
      gives: z.object({ items: timelineSchema }),
      handle: async ({ query }) => ({ items: await model.counts.timeline(query, query) }),
    }),
    route({
      method: 'get',
      path: '/api/v1/entities',
      name: 'listEntities',
      summary: 'The people and organisations that the stories are about, the commonest first',
      query: z.strictObject({
        q: z.string().trim().max(200).optional().describe('A name in any script, or its start.'),
        limit: limit(20, 200),
      }),
      gives: entityListSchema,
      handle: ({ query }) => ({ items: model.entities.find(query.q, query.limit), next: null }),
    }),
    route({
      method: 'get',
      path: '/api/v1/entities/{id}',
      name: 'getEntity',
      summary: 'A person or an organisation, with its spellings and its stories by day',
      query: spanSchema(30),
      gives: fullEntitySchema,
      otherwise: { 404: 'No story is about it.' },
      handle: async ({ query, c }): Promise<FullEntity> => {
        const id = c.req.param('id') as string;
        const entity = model.entities.get(id) ?? refuse(404, `no story is about ${id}`);
        const q = `entity:"${id}"`;
        return { ...entity, query: q, timeline: await model.counts.timeline({ ...EVERY_STORY, q }, query) };
      },
    }),
  ];
}
