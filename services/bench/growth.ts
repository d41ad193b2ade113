import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  type Article,
  articleId,
  type Embedded,
  packVector,
  topics,
  toTime,
} from '../../libs/events/index.ts';
import { seededRandom } from '../../libs/news/stories/index.ts';
import { groupBy } from '../../libs/platform/collections/index.ts';
import type { Running, Stage } from '../../libs/stream/index.ts';
import { folderSize, loadParameters } from '../monitor/index.ts';
import type { ServiceName } from '../monitor/services.ts';
import { costOf, DAY, dateOf, daysOf, type Rows } from './measure.ts';
import { type Rig, STAGES, withRig } from './rig.ts';

/** Topics are kept by the wall clock, which a replay outruns, so their retention is short. */
const MONTHS = { days: 60, articlesADay: 250, retention: 1000 };
const SYNTHETIC = { stories: 200_000, parts: 10, batch: 500 };

/** Takes the assignments, so that they are trimmed as they are in the monitor. */
const SINK: Stage = {
  name: 'sink',
  inputs: [topics.assignments],
  outputs: [],
  tasks: 'single',
  open: () => ({ handle() {} }),
};

async function sizesOf({ telemetry, folder }: Rig) {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
  const { heapUsed: heapBytes, arrayBuffers: bufferBytes, rss: residentBytes } = process.memoryUsage();
  const openStories = (await telemetry.metrics.getSingleMetric('crosswire_stories_open')?.get())?.values[0]
    ?.value;
  return { openStories, heapBytes, bufferBytes, residentBytes, storeBytes: folderSize(folder) };
}

async function drain(rig: Rig, running: Running, articles: Article[]) {
  const { cpuSeconds } = await costOf(() => rig.publish(articles).then(() => running.drain()));
  return { articles: articles.length, cpuMsEach: (1000 * cpuSeconds) / articles.length };
}

/** Each day of an archive, as open stories pile up. A day is drained before the next. */
export async function* days(rig: Rig, stages: readonly ServiceName[] = STAGES): Rows {
  const running = await rig.start(stages);
  for (const [what, articles] of groupBy(rig.articles, (article) => toTime(dateOf(article)).slice(0, 10))) {
    yield { what, ...(await drain(rig, running, articles)), ...(await sizesOf(rig)) };
  }
}

export const cluster = (rig: Rig) => days(rig, ['embed', 'cluster']);

/** Whether memory and the store level off: a sample of the archive again and again, each time dated later. */
export function months(job: Rig): Rows {
  const span = Math.max(1, Math.ceil(daysOf(job.articles)));
  const sample = job.articles.filter(
    (_, at, all) => at % Math.ceil(all.length / span / MONTHS.articlesADay) === 0,
  );
  return withRig(
    { ...job, settings: { ...job.settings, retention: MONTHS.retention } },
    async function* (rig) {
      const running = await rig.start(STAGES);
      for (let day = 0; day < (rig.size ?? MONTHS.days); day += span) {
        const again = sample.map((article) => ({
          ...article,
          id: `${articleId(article)}-${day}`,
          url: article.url && `${article.url}?round=${day}`,
          published: toTime(dateOf(article) + day * DAY),
        }));
        const cost = await drain(rig, running, again);
        await setTimeout(3 * MONTHS.retention);
        yield { what: `day ${day + span}`, ...cost, ...(await sizesOf(rig)) };
      }
    },
  );
}

/** The cluster stage alone, commits included, as it fills with synthetic stories. */
export async function* openStories(rig: Rig): Rows {
  const articles = Math.ceil(((rig.size ?? SYNTHETIC.stories) * 1.25) / SYNTHETIC.parts);
  const headline = syntheticHeadlines(rig, articles * SYNTHETIC.parts);
  const running = await rig.start(['cluster'], SINK);
  for (let part = 0; part < SYNTHETIC.parts; part++) {
    const messages = Array.from({ length: articles }, (_, n) => headline(part * articles + n));
    let cpuMsEach = 0;
    while (messages.length > 0) {
      await rig.runtime.publish(topics.embedded, messages.splice(0, SYNTHETIC.batch));
      cpuMsEach += (1000 * (await costOf(() => running.drain())).cpuSeconds) / articles;
    }
    yield { what: `part ${part + 1}`, articles, cpuMsEach, ...(await sizesOf(rig)) };
  }
  await running.stop();
  rig.telemetry.metrics.clear();
  yield {
    what: 'starting again',
    ...(await costOf(async () => (await rig.start(['cluster'], SINK)).drain())),
  };
}

/** Headlines of two days in twelve languages, their words drawn by Zipf's law. A fifth follow up another. */
function syntheticHeadlines({ settings }: Rig, total: number) {
  const { encoder, stories } = loadParameters(settings);
  const languages = Object.keys(stories.projection.means).slice(0, 12);
  const lettersOf = (rank: number) =>
    rank.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'.charAt(+digit));
  const word = (random: () => number) => lettersOf(Math.floor(100_000 ** random() + 20_000));
  return (n: number): { key: string; value: Embedded } => {
    const event = n % 5 === 4 ? Math.floor((n * seededRandom(n)()) / 5) * 5 : n;
    const [shared, own] = [seededRandom(event * 7919), seededRandom(-1 - n * 7919)];
    const title = Array.from({ length: 12 }, (_, at) => word(at < 8 ? shared : own)).join(' ');
    const [id, source, seen] = [`${n}`, `outlet ${n % 1999}`, toTime((2 * DAY * n) / total)];
    const lang = languages[event % languages.length] ?? 'en';
    const article = { id, title, text: '', lang, source, published: seen, seen, backfill: false };
    const scatter = (mean: number) => mean + (shared() - 0.5) * 0.16 + (own() - 0.5) * 0.06;
    const lead = packVector(Float32Array.from(stories.projection.mean, scatter));
    return { key: id, value: { kind: 'article', article, vectors: { encoder, lead } } };
  };
}
