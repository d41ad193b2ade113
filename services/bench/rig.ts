import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Registry } from 'prom-client';
import { type Article, articleId, topics } from '../../libs/events/index.ts';
import { type Encoder, openEncoder } from '../../libs/models/encoder/index.ts';
import type { Translator } from '../../libs/models/translators/index.ts';
import type { Telemetry } from '../../libs/platform/telemetry/index.ts';
import { type ArticleRow, fieldOf } from '../../libs/sources/archives/index.ts';
import {
  openEmbeddedRuntime,
  openKafkaRuntime,
  type Running,
  type Runtime,
  type Stage,
} from '../../libs/stream/index.ts';
import { publicUrlOf, type Settings } from '../monitor/config/index.ts';
import { createStages } from '../monitor/index.ts';
import type { ServiceName } from '../monitor/services.ts';

export const STAGES = ['embed', 'cluster', 'summarizer', 'alerter'] as const;
const BATCH = 256;
/** Enough to start every thread of the encoder. */
const WARM_UP = Array.from({ length: 64 }, (_, n) => `Sentence ${n} starts the encoder, and is no news.`);

export interface Job {
  settings: Settings;
  log: Telemetry['log'];
  signal: AbortSignal;
  files: string[];
  rows: ArticleRow[];
  /** Articles a second, while the delay is measured. */
  rate: number;
  /** How much a pass makes up, if not its usual amount. */
  size?: number;
  /** Downloads the model if need be, and fails if the parameters are another's. */
  checkEncoder(): Promise<void>;
}

/** A job with an empty store. A pass may change the settings before it starts stages. */
export interface Rig extends Job {
  articles: Article[];
  /** The true story of each article whose row names one, by the article's id. */
  labels: Map<string, string | undefined>;
  folder: string;
  runtime: Runtime;
  telemetry: Telemetry;
  /** The stages have none, unless a pass gives them one. */
  translator?: Translator;
  /** One that has started, but has seen none of the articles. */
  encoder(): Promise<Encoder>;
  start(stages: readonly ServiceName[], ...more: Stage[]): Promise<Running>;
  publish(articles: Article[], inOneOrder?: boolean): Promise<void>;
}

/** The store is made under `--data` if that is given, since the disk matters, and is removed afterwards. */
export async function* withRig<T>(job: Job, measure: (rig: Rig) => AsyncIterable<T>, onKafka = false) {
  const { signal: ending, log, rows } = job;
  const parent = job.settings.data ?? tmpdir();
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'crosswire-bench-'));
  const prefix = `${job.settings.prefix}${basename(folder)}.`;
  const settings = { ...job.settings, publicUrl: publicUrlOf(job.settings), prefix };
  const telemetry = { log, metrics: new Registry() };
  let runtime: Runtime | undefined;
  let opened: Encoder | undefined;
  let running: Running | undefined;
  const stop = () => void running?.stop();
  ending.addEventListener('abort', stop);
  try {
    const options = { settings, retention: settings.retention, folder, telemetry, ending, guest: false };
    const store = onKafka
      ? await openKafkaRuntime({ ...options, topics: Object.values(topics) })
      : openEmbeddedRuntime(options);
    runtime = store;
    const rig: Rig = {
      ...job,
      settings,
      folder,
      runtime,
      telemetry,
      articles: rows.map(({ article }) => article),
      labels: new Map(rows.map((row) => [articleId(row.article), fieldOf(row, 'story')])),
      async encoder() {
        if (opened) return opened;
        await job.checkEncoder();
        opened = await openEncoder(settings);
        await opened.encode(WARM_UP);
        return opened;
      },
      async start(stages, ...more) {
        if (stages.includes('embed')) await rig.encoder();
        const wiring = { resources: { telemetry, ending }, runtime, encoder: () => opened, settings };
        running = await store.start([
          ...(await createStages(stages, { ...wiring, translator: rig.translator, mode: 'replay' })),
          ...more,
        ]);
        ending.throwIfAborted();
        return running;
      },
      async publish(articles, inOneOrder) {
        const messages = articles.map((value) => ({ key: articleId(value), value }));
        while (messages.length > 0)
          await store.publish(topics.articles, messages.splice(0, BATCH), { inOneOrder });
      },
    };
    for await (const row of measure(rig)) {
      ending.throwIfAborted();
      yield row;
    }
  } finally {
    ending.removeEventListener('abort', stop);
    await runtime?.close();
    await opened?.close();
    rmSync(folder, { recursive: true });
  }
}

export const asReplayed = (article: Article): Article => ({
  ...article,
  provenance: { ...article.provenance, replayed: true },
});

/** Takes the articles through every stage, as `replay` does. */
export async function replay(
  { start, publish, articles }: Rig,
  stages: readonly ServiceName[] = STAGES,
  ...more: Stage[]
): Promise<Running> {
  const running = await start(stages, ...more);
  await publish(articles.map(asReplayed));
  await running.drain();
  return running;
}
