import { topics } from '../../libs/events/index.ts';
import { Clusterer, modelOf } from '../../libs/news/stories/index.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { isFrom, type Running, type Stage } from '../../libs/stream/index.ts';
import { createClusterStage } from '../cluster/index.ts';
import { loadParameters } from '../monitor/index.ts';
import { sizesOf } from './growth.ts';
import { MadeUpNews } from './made-up-news.ts';
import { costOf, type Rows } from './measure.ts';
import type { Rig } from './rig.ts';

const USUAL_SIZE = 300_000;
/** It is measured at each of these sizes that is below the one asked for. */
const STOPS = [100_000, 300_000, 1_000_000, 3_000_000, 10_000_000];
/** At each size so many articles are timed, after as many that warm the caches. A small run has fewer. */
const TIMED = { most: 2000, share: 1 / 50, batch: 500 };
/** How many articles of the filling make a commit. */
const FILLED_AT_ONCE = 2000;

/**
 * The cluster stage alone, commits included, with ever more articles open. Between the measurements it is filled
 * without searching, so each of those articles is a story of its own, which is the dearest case.
 */
export async function* openStories(rig: Rig): Rows {
  const size = rig.size ?? USUAL_SIZE;
  const timed = Math.min(TIMED.most, Math.ceil(size * TIMED.share));
  const news = new MadeUpNews(loadParameters(rig.settings), size + 4 * timed);
  for (const open of [0, ...STOPS.filter((stop) => stop < size), size]) {
    const filling = await costOf(async () => {
      if (news.count >= open) return;
      const running = await rig.runtime.start([filler(rig, news, open)]);
      await running.drain();
      await running.stop();
    });
    const row = {
      what: `${open} open`,
      fillingCpuSeconds: filling.cpuSeconds,
      ...(await measure(rig, news, timed)),
    };
    rig.log.debug(JSON.stringify(row));
    yield row;
  }
}

async function measure(rig: Rig, news: MadeUpNews, timed: number) {
  const joined = new Set<string>();
  const sink: Stage = {
    name: 'sink',
    inputs: [topics.assignments],
    outputs: [],
    tasks: 'single',
    open: () => ({
      handle(inputs) {
        for (const input of inputs) {
          if (!isFrom(topics.assignments, input) || input.value.kind !== 'article') continue;
          if (input.value.reason.how === 'joined') joined.add(input.value.article.id);
        }
      },
    }),
  };
  rig.telemetry.metrics.clear();
  let running!: Running;
  const start = await costOf(async () => {
    running = await rig.start(['cluster'], sink);
    await running.drain();
  });
  const followUps: string[] = [];
  async function cpuMsEachOf(count: number): Promise<number> {
    let cpuSeconds = 0;
    for (let sent = 0; sent < count; sent += TIMED.batch) {
      const batch = Array.from({ length: Math.min(TIMED.batch, count - sent) }, () => news.next());
      for (const { record, followsUp } of batch) if (followsUp) followUps.push(record.article.id);
      const messages = batch.map(({ record }) => ({ key: record.article.id, value: record }));
      await rig.runtime.publish(topics.embedded, messages);
      cpuSeconds += (await costOf(() => running.drain())).cpuSeconds;
    }
    return (1000 * cpuSeconds) / count;
  }
  await cpuMsEachOf(timed);
  const cpuMsEach = await cpuMsEachOf(timed);
  const found = followUps.filter((id) => joined.has(id)).length / followUps.length;
  const sizes = await sizesOf(rig);
  // A stop settles the journal, which has all of those articles.
  const settling = (1000 * (await costOf(() => running.stop())).cpuSeconds) / (2 * timed);
  return { startCpuSeconds: start.cpuSeconds, cpuMsEach: cpuMsEach + settling, found, ...sizes };
}

/** The cluster stage's own state, made by a clusterer that joins nothing and announces nothing. */
function filler({ settings, signal }: Rig, news: MadeUpNews, size: number): Stage {
  const parameters = loadParameters(settings);
  const real = modelOf(parameters);
  const space = real.space && { ...real.space, place: news.placeFilling(real.space) };
  const model = { ...real, space, thresholds: { join: 1, merge: 1 } };
  return {
    ...createClusterStage({ settings, parameters, telemetry: silentTelemetry() }),
    open({ state }) {
      const clusterer = new Clusterer(state, { model, emit() {} });
      return {
        prepare() {
          for (const end = Math.min(size, news.count + FILLED_AT_ONCE); news.count < end; ) {
            const { article, vectors, reading } = news.filling();
            clusterer.add(article, vectors, reading);
          }
          return news.count < size && !signal.aborted;
        },
        handle() {},
      };
    },
  };
}
