import { Patience } from '../../../libs/stream/index.ts';
import type { Session } from '../session.ts';
import { AwaitedEncoder } from './awaited-encoder.ts';
import { chooseDemoStore, Demo } from './demo.ts';
import { printDigest } from './digest.ts';
import { followFeeds } from './feeds.ts';
import type { Parts } from './health.ts';
import { addMonitorMetrics } from './metrics.ts';
import { publicUrlOf } from './public-url.ts';
import { listen } from './server.ts';
import { SERVICES, type ServiceName } from './services.ts';
import { createStages, needsEncoder } from './stages.ts';
import { startTicker } from './ticker.ts';

export interface RunOptions {
  once?: boolean;
  demo?: boolean;
  only?: ServiceName[];
  /** As the flags give them, whatever the other settings say. */
  data?: string;
  brokers?: string;
}

/** The monitor: from the first check to a clean stop. */
export async function run(
  session: Session,
  { once = false, demo: isDemo = false, only, data, brokers }: RunOptions,
): Promise<void> {
  const services = only ?? SERVICES;
  const stageNames = services.filter((name) => name !== 'api');
  // A run that ends at once has nobody to serve.
  const api = services.includes('api') && !once ? await import('../../api/index.ts') : undefined;

  // 1. What may be refused comes first: the store, the port and the feeds.
  const hasOwnStore = isDemo && chooseDemoStore(session, { data, brokers });
  const exclusive = stageNames.length > 0;
  const runtime = await session.openRuntime({ exclusive, fresh: exclusive && hasOwnStore });
  const parts: Parts = { runtime, awaited: [] };
  const server = session.own(await listen(session, parts));
  addMonitorMetrics(session.telemetry.metrics, parts, stageNames, session.dataFolder);

  const polls = services.includes('ingest');
  const demo = polls && isDemo ? session.own(new Demo(session.dataFolder, { whole: once })) : undefined;
  const settings = {
    ...session.settings,
    ...(demo && { fullText: { ...session.settings.fullText, enabled: false } }),
    publicUrl: publicUrlOf({ ...session.settings, port: server.port }),
  };
  const polled = await demo?.follow(session, runtime);
  const feeds = polls && !demo ? await followFeeds(session, runtime, settings, { once }) : undefined;

  // 2. The stages are made, so that their metrics are there, and then the model is waited for.
  const model = new AwaitedEncoder(session);
  const encoder = model.get;
  parts.stages = await createStages(services, {
    session,
    runtime,
    encoder,
    whyNoEncoder: model.whyNot,
    settings,
    mode: once ? 'once' : 'live',
    polled,
  });
  if (api) {
    const { dataFolder: folder, telemetry, watch } = session;
    const started = session.own(await api.startApi({ runtime, folder, settings, telemetry, encoder, watch }));
    server.mount(started);
    parts.awaited.push(() => (started.isReady() ? undefined : 'the read model'));
  }
  if (needsEncoder(services, settings)) {
    parts.awaited.push(() => (encoder() ? undefined : 'the model'));
    await (once ? model.open() : model.openPatiently());
  }

  // 3. The work begins.
  const patience = once ? undefined : new Patience(session.telemetry.log);
  parts.patience = patience;
  const ticker = only ? undefined : await startTicker(session, runtime, { stories: true });
  const running = session.stopOnSignal(await runtime.start(parts.stages, { patience, watch: session.watch }));
  parts.running = running;
  if (!once) {
    server.announce();
    demo?.play(session.telemetry.log);
    feeds?.watchFirstPolls();
    await Promise.race([running.done, model.arrival.then(() => running.done)]);
    return;
  }

  await running.drain();
  if (!session.signal.aborted && (await feeds?.takeUpLists())) await running.drain();
  await running.stop();
  session.signal.throwIfAborted();
  await ticker?.finish();
  if ((await feeds?.failIfNoneWorks()) !== true && ticker) await printDigest(session, runtime);
}
