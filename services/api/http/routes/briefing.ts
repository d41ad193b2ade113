import { z } from 'zod';
import { briefingSchema } from '../../../../libs/events/index.ts';
import { briefingBlocks } from '../../../../libs/news/briefings/index.ts';
import { asMarkdown } from '../../../../libs/platform/documents/index.ts';
import { briefingFrom } from '../../briefings/make.ts';
import { machineZone, namedZone, STORIES } from '../../briefings/settings.ts';
import { filterSchema, readerSchema } from '../../queries.ts';
import { storyPageSchema } from '../../shapes.ts';
import { type Backend, type Route, readerOf, route } from '../route.ts';

/** A page can ask again, and a file is read once. */
const TRANSLATION_TIME = { json: 2000, md: 30_000 };

const querySchema = readerSchema.extend({
  since: filterSchema.shape.since.describe('The start of the span; a day before its end unless given.'),
  until: filterSchema.shape.until.describe(
    "The end of the span; the date of the store's latest article unless given.",
  ),
  watch: z
    .string()
    .optional()
    .describe('The name of the one watch to tell of; else all, and the other news.'),
  stories: z.coerce
    .number()
    .int()
    .min(1)
    .max(STORIES.most)
    .default(STORIES.usual)
    .describe('The most stories of the other news, or of the one watch.'),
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
    gives: briefingSchema.extend({ translating: storyPageSchema.shape.translating }),
    handle: async ({ query, c }) => {
      const { watch, format, timeZone = machineZone() } = query;
      const order = {
        ...query,
        now: Date.now(),
        reader: readerOf(backend, query.reader),
        timeZone,
        watches: watch === undefined ? undefined : [watch],
      };
      const { caughtUp } = backend.model;
      const { briefing, ...more } = await briefingFrom(backend, order, TRANSLATION_TIME[format]);
      if (!caughtUp) briefing.notes.push('The monitor is still reading its stories, so some may be missing.');
      if (format === 'json') return { ...briefing, ...more };
      return c.body(asMarkdown(briefingBlocks(briefing)), 200, {
        'content-type': 'text/markdown; charset=utf-8',
      });
    },
  });
}
