import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Registry } from 'prom-client';
import { type Article, articleId, topics } from '../../../libs/events/index.ts';
import { type Encoder, openEncoder } from '../../../libs/models/encoder/index.ts';
import { openEmbeddedRuntime, type Running, type Runtime } from '../../../libs/stream/index.ts';
import { publicUrlOf } from '../../monitor/config/index.ts';
import { createStages } from '../../monitor/index.ts';
import type { ServiceName } from '../../monitor/services.ts';
import type { Session } from '../session.ts';

/** Enough to start every thread of the encoder. */
const WARM_UP = Array.from(
  { length: 64 },
  (_, n) => `Sentence ${n} starts the encoder, and is in no article.`,
);

/** An empty store, and an encoder that has started but has seen none of the articles. */
export interface Rig {
  folder: string;
  runtime: Runtime;
  encoder: Encoder;
  start(stages: readonly ServiceName[]): Promise<Running>;
  publish(articles: readonly Article[]): Promise<void>;
}

/** The store is made under `--data` if that is given, since the disk matters, and is removed afterwards. */
export async function withRig<T>(session: Session, measure: (rig: Rig) => Promise<T>): Promise<T> {
  const { ending } = session;
  const settings = { ...session.settings, publicUrl: publicUrlOf(session.settings) };
  const telemetry = { log: session.telemetry.log, metrics: new Registry() };
  const encoder = await openEncoder(settings);
  const parent = settings.data ?? tmpdir();
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'crosswire-bench-'));
  const runtime = openEmbeddedRuntime({ folder, retention: settings.retention, telemetry });
  const wiring = {
    session: { telemetry, ending },
    runtime,
    encoder: () => encoder,
    settings,
    mode: 'replay',
  } as const;
  try {
    await encoder.encode(WARM_UP);
    const result = await measure({
      folder,
      runtime,
      encoder,
      start: async (stages) => session.stopOnSignal(await runtime.start(await createStages(stages, wiring))),
      publish: (articles) =>
        runtime.publish(
          topics.articles,
          articles.map((value) => ({ key: articleId(value), value })),
        ),
    });
    ending.throwIfAborted();
    return result;
  } finally {
    await runtime.close();
    await encoder.close();
    rmSync(folder, { recursive: true });
  }
}

export interface Cost {
  seconds: number;
  /** Of the whole process, on all threads. */
  cpuSeconds: number;
}

export async function costOf(work: () => Promise<unknown>): Promise<Cost> {
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpuBefore);
  return { seconds: (performance.now() - start) / 1000, cpuSeconds: (user + system) / 1e6 };
}
