import { type Briefing, toTime } from '../../../libs/events/index.ts';
import { Composer, quotesIn, withQuotes } from '../../../libs/news/briefings/index.ts';
import type { Backend } from '../http/route.ts';
import { filterSchema } from '../queries.ts';

const DAY = 86_400_000;

export interface Order {
  since?: number | undefined;
  until?: number | undefined;
  reader: string;
  stories: number;
  timeZone: string;
}

export async function makeBriefing(
  { model, settings, translating }: Backend,
  order: Order,
): Promise<Briefing> {
  const { until = Date.now(), since = until - DAY, reader, timeZone } = order;
  const { languages: readers, publicUrl } = settings;
  const composer = new Composer({ since, until, reader, readers, publicUrl });
  const { items, total } = await model.listing.list({
    ...filterSchema.parse({}),
    since,
    until,
    sort: 'publishers',
    limit: 200,
  });
  const stories = composer.section(
    items.flatMap(({ id }) => model.stories.full(id) ?? []),
    order.stories,
  );
  const span = { since: toTime(since), until: toTime(until), timeZone };
  const briefing = {
    ...span,
    reader,
    readers: [...readers],
    link: `${publicUrl}/`,
    sections: [{ total, stories }],
    notes: [],
  };
  const filled = await translating.fill(quotesIn(briefing), ({ storyId }) => storyId, {
    reader,
    wait: 5000,
    isFinal: true,
  });
  return withQuotes(briefing, (quote) => filled.items.shift()?.quote ?? quote);
}
