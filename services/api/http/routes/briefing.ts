import { z } from 'zod';
import { briefingSchema } from '../../../../libs/events/index.ts';
import { briefingBlocks } from '../../../../libs/news/briefings/index.ts';
import { asMarkdown } from '../../../../libs/platform/documents/index.ts';
import { makeBriefing } from '../../briefings/make.ts';
import { machineZone, namedZone, storyCount } from '../../briefings/settings.ts';
import { filterSchema, readerSchema } from '../../queries.ts';
import { type Backend, type Route, readerOf, route } from '../route.ts';

const querySchema = readerSchema.extend({
  since: filterSchema.shape.since.describe('The start of the span; a day before its end unless given.'),
  until: filterSchema.shape.until.describe(
    "The end of the span; the date of the store's latest article unless given.",
  ),
  watch: z
    .string()
    .optional()
    .describe('The name of the one watch to tell of; else all, and the other news.'),
  stories: storyCount.describe('The most stories of the other news, or of the one watch.'),
  timeZone: namedZone.optional().describe("That of the times in Markdown; the machine's unless given."),
  format: z.enum(['json', 'md']).default('json').describe('JSON or Markdown.'),
});

export function briefingRoute(backend: Backend): Route {
  return route({
    method: 'get',
    path: '/api/v1/briefing',
    name: 'getBriefing',
    summary: 'The stories that mattered in a span of time, for each watch and among the other news',
    query: querySchema,
    gives: briefingSchema,
    handle: async ({ query, c }) => {
      const { reader, timeZone = machineZone() } = query;
      const briefing = await makeBriefing(backend, { ...query, reader: readerOf(backend, reader), timeZone });
      if (query.format === 'json') return briefing;
      return c.body(asMarkdown(briefingBlocks(briefing)), 200, {
        'content-type': 'text/markdown; charset=utf-8',
      });
    },
  });
}
