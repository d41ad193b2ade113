import type { Article } from '../../../libs/events/index.ts';
import { splitSentences } from '../../../libs/language/text/index.ts';
import { completeArticle } from '../../../libs/news/articles/index.ts';
import type { Running } from '../../../libs/stream/index.ts';
import { folderSize } from '../../monitor/index.ts';
import type { ServiceName } from '../../monitor/services.ts';
import { type Cost, costOf, type Rig } from './rig.ts';

export const STAGES = ['embed', 'cluster', 'summarizer', 'alerter'] as const;

const BATCH = 256;
const SAMPLE_EVERY = 250;

export interface Throughput extends Cost {
  what: string;
  storeBytes?: number;
  /** When each tenth of the articles had been clustered, in seconds from the start. */
  tenths?: number[];
}

export async function feed(rig: Rig, articles: readonly Article[]): Promise<void> {
  for (let at = 0; at < articles.length; at += BATCH) await rig.publish(articles.slice(at, at + BATCH));
}

/** The stages side by side, as in a replay, from the first article to the end of the drain. */
export async function together(
  rig: Rig,
  articles: readonly Article[],
  what: string,
  stages: readonly ServiceName[],
): Promise<Throughput[]> {
  const running = await rig.start(stages);
  const tenths = watchTenths(running, articles.length);
  const cost = await costOf(() => feed(rig, articles).then(() => running.drain())).finally(tenths.stop);
  return [{ what, ...cost, storeBytes: folderSize(rig.folder), tenths: tenths.times }];
}

function watchTenths(running: Running, total: number) {
  const start = performance.now();
  const times: number[] = [];
  const timer = setInterval(async () => {
    const handled = (await running.status()).find(({ name }) => name === 'cluster')?.handled ?? 0;
    const reached = Math.min(9, Math.floor((handled * 10) / total));
    while (times.length < reached) times.push((performance.now() - start) / 1000);
  }, SAMPLE_EVERY);
  return { times, stop: () => clearInterval(timer) };
}

/** Each stage alone on all that the one before it wrote, so that the process's time is that stage's. */
export async function inTurn(rig: Rig, articles: readonly Article[]): Promise<Throughput[]> {
  await feed(rig, articles);
  const rows = [];
  for (const stage of STAGES) {
    const running = await rig.start([stage]);
    rows.push({ what: stage, ...(await costOf(() => running.drain())) });
    await running.stop();
  }
  return rows;
}

/** Nothing but the encoder, on each title and sentence once: the floor for a pipeline that reads full texts. */
export async function sentencesOnce(rig: Rig, articles: readonly Article[]): Promise<Throughput[]> {
  const sentences = new Set<string>();
  for (const article of articles) {
    const { title, text, lang } = await completeArticle(article, Date.now());
    for (const sentence of splitSentences(`${title}\n${text}`, lang)) sentences.add(sentence);
  }
  return [{ what: 'sentences', ...(await costOf(() => rig.encoder.encode([...sentences]))) }];
}
