import { setImmediate } from 'node:timers/promises';
import type { Briefing } from '../../../libs/events/index.ts';
import {
  makeBriefing,
  type Order,
  quotesIn,
  type Stock,
  withQuotes,
} from '../../../libs/news/briefings/index.ts';
import type { Backend } from '../http/route.ts';
import type { ReadModel } from '../model/index.ts';
import { EVERY_STORY } from '../queries.ts';

export type Sources = Pick<Backend, 'model' | 'desk' | 'translating'> & {
  settings: Pick<Backend['settings'], 'languages' | 'publicUrl'>;
};

/** Each look-up lets the stages, which share the thread, have their turn first. */
function stockIn({ listing, stories }: ReadModel): Stock {
  return {
    async latest(until) {
      const { items } = await listing.list({ ...EVERY_STORY, until, sort: 'latest', limit: 1 });
      return items[0] && Date.parse(items[0].updatedAt);
    },
    async largest({ watch, ...wanted }, limit) {
      await setImmediate();
      const shown = { routine: false, muted: false, watch: watch?.name };
      return listing.list({ ...EVERY_STORY, ...wanted, ...shown, sort: 'publishers', limit });
    },
    whole: (id) => setImmediate().then(() => stories.full(id)),
  };
}

/** With the translations that come within the wait, and whether more are on their way. */
export async function briefingFrom(
  { model, desk, translating, settings: { languages: readers, publicUrl } }: Sources,
  order: Omit<Order, 'readers' | 'publicUrl'>,
  wait: number,
): Promise<{ briefing: Briefing; translating?: true }> {
  const made = await makeBriefing(stockIn(model), desk, { ...order, readers, publicUrl });
  const reading = { reader: order.reader, wait, isFinal: true };
  const { items, ...more } = await translating.fill(quotesIn(made), ({ storyId }) => storyId, reading);
  return { briefing: withQuotes(made, (quote) => items.shift()?.quote ?? quote), ...more };
}
