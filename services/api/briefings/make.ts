import { setImmediate } from 'node:timers/promises';
import {
  type Briefing,
  type BriefingSection,
  DEMO_TAG,
  toTime,
  type WholeStory,
} from '../../../libs/events/index.ts';
import { Composer, quotesIn, type Span, withQuotes } from '../../../libs/news/briefings/index.ts';
import { labelOf } from '../../../libs/news/queries/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import type { Desk } from '../desk/index.ts';
import type { ReadModel } from '../model/index.ts';
import { EVERY_STORY, type Filter } from '../queries.ts';
import type { Translating } from '../translating.ts';

const DAY = 86_400_000;
/** For each place in a section, so many stories are read: the largest, and the largest in no reader's language. */
const CANDIDATES = { all: 15, missed: 2 };
/** The watches with the largest stories get a section, and the others a line. */
const MOST_SECTIONS = 20;

export interface Sources {
  model: Pick<ReadModel, 'listing' | 'stories'>;
  desk: Desk;
  settings: { languages: readonly string[]; publicUrl: string };
}

export interface Order {
  since?: number | undefined;
  until?: number | undefined;
  earlier?: Span['earlier'];
  /** Only these; else all, and the other news. */
  watches?: readonly string[] | undefined;
  reader: string;
  stories: number;
  timeZone: string;
  /** Fiction goes to no destination. */
  withoutDemo?: boolean;
}

/** Unless it is given, the last day of the store's articles. */
async function spanOf({ model }: Sources, order: Order): Promise<{ since: number; until: number }> {
  const now = Date.now();
  const { items } = await model.listing.list({
    ...EVERY_STORY,
    since: order.since,
    until: now,
    sort: 'latest',
    limit: 1,
  });
  const latest = Math.min(now, items[0] ? Date.parse(items[0].updatedAt) : now);
  const { until = latest, since = until - DAY } = order;
  if (since > until)
    throw new UsageError(`the span would begin at ${toTime(since)}, after its end at ${toTime(until)}`);
  return { since, until };
}

export async function makeBriefing(sources: Sources, order: Order): Promise<Briefing> {
  const { model, desk, settings } = sources;
  const { languages: readers, publicUrl } = settings;
  const { reader, timeZone, earlier } = order;
  const { since, until } = await spanOf(sources, order);
  const composer = new Composer({ since, until, earlier, reader, readers, publicUrl });
  const shown: Filter = { ...EVERY_STORY, since, until, routine: false, muted: false, sort: 'publishers' };
  const muted = new Set(desk.mutes.flatMap(({ of, value }) => (of === 'outlet' ? labelOf(of, value) : [])));

  /** A story that other outlets have too stays, and a muted one is neither quoted nor counted. */
  function tellable(id: string): WholeStory[] {
    const story = model.stories.full(id);
    if (!story || (order.withoutDemo && story.articles.some(({ tags }) => tags?.includes(DEMO_TAG))))
      return [];
    const articles = story.articles.filter(({ source = '' }) => !muted.has(labelOf('outlet', source)));
    return [{ ...story, articles }];
  }

  async function storiesOf(watch: string | undefined, size: number): Promise<BriefingSection['stories']> {
    const filter = { ...shown, watch, since: Math.min(since, earlier?.untoldSince ?? since) };
    const lists = [
      await model.listing.list({ ...filter, limit: CANDIDATES.all * size }),
      await model.listing.list({ ...filter, notLang: [...readers], limit: CANDIDATES.missed * size }),
    ];
    const stories: WholeStory[] = [];
    for (const id of new Set(lists.flatMap(({ items }) => items.map((item) => item.id)))) {
      stories.push(...tellable(id));
      // The stages share this thread.
      await setImmediate();
    }
    return composer.section(stories, size);
  }

  const watches: { watch: string; total: number; largest: number }[] = [];
  for (const name of order.watches ?? desk.watches.map((watch) => watch.name)) {
    const { items, total } = await model.listing.list({ ...shown, watch: name, limit: 1 });
    watches.push({ watch: desk.watch(name)?.name ?? name, total, largest: items[0]?.publishers ?? 0 });
    await setImmediate();
  }
  const size = order.watches?.length === 1 ? order.stories : Math.ceil(order.stories / 2);
  const sections = new Map<string, BriefingSection>(
    watches.map(({ watch, total }) => [watch, { watch, total, stories: [] }]),
  );
  // A story goes to the narrowest watch that has it, which has the fewest others to tell.
  const withRoom = watches.toSorted((a, b) => b.largest - a.largest).slice(0, MOST_SECTIONS);
  for (const { watch, total } of withRoom.sort((a, b) => a.total - b.total)) {
    const stories = await storiesOf(watch, size);
    sections.set(watch, { watch, total: Math.max(total, stories.length), stories });
  }
  const others = order.watches ? undefined : await storiesOf(undefined, order.stories);
  const rest = others
    ? [{ total: Math.max(model.listing.count(shown), others.length), stories: others }]
    : [];
  return {
    ...{ since: toTime(since), until: toTime(until), timeZone, reader, readers: [...readers] },
    link: `${publicUrl}/`,
    sections: [...sections.values(), ...rest],
    notes: [],
  };
}

/** With the translations that come within the wait, and whether more are on their way. */
export async function translateBriefing(translating: Translating, briefing: Briefing, wait: number) {
  const reading = { reader: briefing.reader, wait, isFinal: true };
  const { items, ...more } = await translating.fill(quotesIn(briefing), ({ storyId }) => storyId, reading);
  return { briefing: withQuotes(briefing, (quote) => items.shift()?.quote ?? quote), ...more };
}
