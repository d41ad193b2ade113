import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type Article, articleId, toTime } from '../../libs/events/index.ts';
import { groupBy } from '../../libs/platform/collections/index.ts';
import type { Running } from '../../libs/stream/index.ts';
import { folderSize } from '../monitor/index.ts';
import type { ServiceName } from '../monitor/services.ts';
import { costOf, DAY, dateOf, daysOf, type Rows } from './measure.ts';
import { type Rig, STAGES, withRig } from './rig.ts';

/** Topics are kept by the wall clock, which a replay outruns, so their retention is short. */
const MONTHS = { days: 60, articlesADay: 250, retention: 1000 };

export async function sizesOf({ telemetry, folder }: Rig) {
  setFlagsFromString('--expose-gc');
  // Only the second waits until the first has freed its buffers.
  runInNewContext('gc(); gc()');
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
