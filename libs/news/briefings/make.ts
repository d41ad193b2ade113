import {
  type Briefing,
  type BriefingSection,
  DEMO_TAG,
  type Mute,
  type SavedWatch,
  toTime,
  type WholeStory,
} from '../../events/index.ts';
import { UsageError } from '../../platform/errors/index.ts';
import { labelOf } from '../queries/index.ts';
import { Composer } from './composer.ts';
import type { Readership } from './entry.ts';
import type { Span } from './standing.ts';
import type { Stock } from './stock.ts';

const DAY = 86_400_000;
/** For each place in a section, so many stories are read: the largest, and the largest in no reader's language. */
const CANDIDATES = { all: 15, missed: 2 };
/** The watches with the largest stories get a section, and the others a line. */
const MOST_SECTIONS = 20;

export interface Order extends Readership, Pick<Span, 'earlier'> {
  now: number;
  /** Unless they are given, the last day of the stock's articles. */
  since?: number | undefined;
  until?: number | undefined;
  /** The names of the only watches to tell of; else all, and the other news. */
  watches?: readonly string[] | undefined;
  stories: number;
  timeZone: string;
  /** Fiction goes to no destination. */
  withoutDemo?: boolean;
}

export interface Desk {
  watches: readonly SavedWatch[];
  watch(name: string): SavedWatch | undefined;
  mutes: readonly Mute[];
}

async function spanOf(stock: Stock, order: Order): Promise<{ since: number; until: number }> {
  const latest = Math.min(order.now, (await stock.latest(order.now)) ?? order.now);
  const { until = latest < (order.since ?? latest) ? order.now : latest, since = until - DAY } = order;
  if (since > until)
    throw new UsageError(`the span would begin at ${toTime(since)}, after its end at ${toTime(until)}`);
  return { since, until };
}

function watchNamed(desk: Desk, name: string): SavedWatch {
  const watch = desk.watch(name);
  if (!watch) throw new UsageError(`there is no watch named ${name}`);
  return watch;
}

export async function makeBriefing(stock: Stock, desk: Desk, order: Order): Promise<Briefing> {
  const { reader, readers, publicUrl, timeZone, earlier } = order;
  const watches = order.watches
    ? [
        ...new Map(
          order.watches.map((name) => watchNamed(desk, name)).map((watch) => [watch.name, watch]),
        ).values(),
      ]
    : desk.watches;
  const span = await spanOf(stock, order);
  const composer = new Composer({ ...span, earlier, reader, readers, publicUrl });
  const muted = new Set(desk.mutes.flatMap(({ of, value }) => (of === 'outlet' ? labelOf(of, value) : [])));

  async function sectionOf(watch: SavedWatch | undefined, size: number): Promise<BriefingSection> {
    const wanted = { ...span, watch, since: Math.min(span.since, earlier?.untoldSince ?? span.since) };
    const largest = await stock.largest(wanted, CANDIDATES.all * size);
    const missed = await stock.largest({ ...wanted, notLang: [...readers] }, CANDIDATES.missed * size);
    const candidates: WholeStory[] = [];
    for (const id of new Set([...largest.items, ...missed.items].map((item) => item.id))) {
      const story = await stock.whole(id);
      if (!story || (order.withoutDemo && story.articles.some(({ tags }) => tags?.includes(DEMO_TAG))))
        continue;
      // A story that other outlets have too stays, and a muted one is neither quoted nor counted.
      const articles = story.articles.filter(({ source = '' }) => !muted.has(labelOf('outlet', source)));
      candidates.push({ ...story, articles });
    }
    return { watch: watch?.name, total: largest.total, stories: composer.section(candidates, size) };
  }

  const sections = new Map<SavedWatch, BriefingSection>();
  const reaches: { watch: SavedWatch; total: number; publishers: number }[] = [];
  for (const watch of watches) {
    const { items, total } = await stock.largest({ ...span, watch }, 1);
    sections.set(watch, { watch: watch.name, total, stories: [] });
    reaches.push({ watch, total, publishers: items[0]?.publishers ?? 0 });
  }
  const size = order.watches?.length === 1 ? order.stories : Math.ceil(order.stories / 2);
  const withRoom = reaches.sort((a, b) => b.publishers - a.publishers).slice(0, MOST_SECTIONS);
  // A story goes to the narrowest watch that has it, which has the fewest others to tell.
  for (const { watch } of withRoom.sort((a, b) => a.total - b.total))
    sections.set(watch, await sectionOf(watch, size));
  return {
    ...{ since: toTime(span.since), until: toTime(span.until), timeZone, reader, readers: [...readers] },
    link: `${publicUrl}/`,
    sections: [...sections.values(), ...(order.watches ? [] : [await sectionOf(undefined, order.stories)])],
    notes: [],
  };
}
