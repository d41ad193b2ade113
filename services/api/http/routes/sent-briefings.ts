import { z } from 'zod';
import { type BriefingEvent, briefingSchema, topics } from '../../../../libs/events/index.ts';
import { briefingBlocks, storiesIn } from '../../../../libs/news/briefings/index.ts';
import { asMarkdown } from '../../../../libs/platform/documents/index.ts';
import { TopicTable } from '../../briefings/topic-table.ts';
import { type SentList, sentListSchema } from '../../shapes.ts';
import { type Backend, type Route, refuse, route } from '../route.ts';

/** The briefings that the schedules made, as they were sent. */
export function sentBriefingRoutes({ runtime, settings }: Backend): Route[] {
  const records = new TopicTable(runtime, topics.briefings, 'first');

  async function sent(signal: AbortSignal): Promise<BriefingEvent[]> {
    const rows = [...(await records.rows(signal)).values()];
    return rows.flatMap((record) => (record.kind === 'period' ? record.event : [])).reverse();
  }

  return [
    route({
      method: 'get',
      path: '/api/v1/briefings',
      name: 'listSentBriefings',
      summary: "The schedules' latest briefings, the latest first",
      gives: sentListSchema,
      handle: async ({ c }): Promise<SentList> => ({
        items: (await sent(c.req.raw.signal)).map(({ id, subject, time, data }) => ({
          ...{ id, schedule: subject, time },
          stories: storiesIn(data).length,
        })),
        next: null,
        schedules: settings.briefings?.map(({ name }) => name) ?? [],
      }),
    }),
    route({
      method: 'get',
      path: '/api/v1/briefings/{id}',
      name: 'getSentBriefing',
      summary: 'A briefing as it was sent',
      query: z.strictObject({ format: z.enum(['json', 'md']).default('json').describe('JSON or Markdown.') }),
      gives: briefingSchema,
      otherwise: { 404: 'There is no such briefing.' },
      handle: async ({ query, c }) => {
        const event = (await sent(c.req.raw.signal)).find(({ id }) => id === c.req.param('id'));
        if (!event) refuse(404, 'there is no such briefing; only the latest of each schedule are kept');
        if (query.format === 'json') return event.data;
        return c.body(asMarkdown(briefingBlocks(event.data)), 200, {
          'content-type': 'text/markdown; charset=utf-8',
        });
      },
    }),
  ];
}
