import { Failure } from '../../libs/platform/errors/index.ts';
import { Patience, type Runtime } from '../../libs/stream/index.ts';
import type { Keyring } from '../api/access/index.ts';
import { AwaitedEncoder } from './awaited-encoder.ts';
import { publicUrlOf } from './config/index.ts';
import { chooseDemoStore, Demo } from './demo.ts';
import { type Parts, stallsOf } from './health.ts';
import { addMonitorMetrics } from './metrics.ts';
import { loadParameters } from './parameters.ts';
import type { Resources } from './resources.ts';
import type { ServiceName } from './services.ts';
import { createStages, needsEncoder } from './stages.ts';
import { translatorOf } from './translation.ts';

export interface MonitorOptions {
  services: readonly ServiceName[];
  /** Polls each feed once, and ends when the work is done. */
  once: boolean;
  demo: boolean;
  /** The store as the flags give it, whatever the other settings say. */
  flags: { data?: string; brokers?: string };
  /** How the user would start the demo, which is suggested when no feed works. */
  demoCommand: string;
}

export interface Monitor {
  runtime: Runtime;
  publicUrl: string;
  /** Present if the page is served. */
  keyring: Keyring | undefined;
  /** Works until it is stopped, or with `once` until all is done. One that stays up says when it has started. */
  work(onStarted: () => void): Promise<void>;
  /** After the work. Reports it as a problem if no feed worked, and returns whether that was so. */
  failIfNoFeedWorks(): Promise<boolean>;
}

/** Everything from the first check until the stages are ready to start. */
export async function openMonitor(
  resources: Resources,
  { services, once, demo: isDemo, flags, demoCommand }: MonitorOptions,
): Promise<Monitor> {
  const [{ listen }, { feedCheckerOf, followFeeds }] = await Promise.all([
    import('./server.ts'),
    import('./feeds.ts'),
  ]);
  const stageNames = services.filter((name) => name !== 'api');
  // A run that ends at once has nobody to serve.
  const api = services.includes('api') && !once ? await import('../api/index.ts') : undefined;

  // 1. What may be refused comes first: the store, the port and the feeds.
  const hasOwnStore = isDemo && chooseDemoStore(resources, flags);
  const exclusive = stageNames.length > 0;
  const runtime = await resources.openRuntime({ exclusive, fresh: exclusive && hasOwnStore });
  const parts: Parts = { runtime, awaited: [] };
  const server = resources.own(await listen(resources, parts, { servesApi: api !== undefined }));
  addMonitorMetrics(resources.telemetry.metrics, parts, stageNames, resources.dataFolder);

  const polls = services.includes('ingest');
  const demo = polls && isDemo ? resources.own(new Demo(resources.dataFolder, { whole: once })) : undefined;
  const settings = {
    ...resources.settings,
    ...(demo && { fullText: { ...resources.settings.fullText, enabled: false } }),
    // Fiction goes to no destination.
    ...(isDemo && { briefings: [] }),
    publicUrl: publicUrlOf({ ...resources.settings, port: server.port }),
  };
  const polled = await demo?.follow(resources, runtime);
  const feeds =
    polls && !demo ? await followFeeds(resources, runtime, settings, { once, demoCommand }) : undefined;

  // 2. The stages are made, so that their metrics are there, and then the model is waited for.
  const model = new AwaitedEncoder(resources);
  const encoder = model.get;
  const forCheck = async () =>
    encoder() ?? Promise.reject(new Failure('the encoder, which checks them, is not here yet'));
  const translator = translatorOf(resources, { encoder: forCheck, isLive: !once });
  const stages = await createStages(services, {
    resources,
    runtime,
    encoder,
    whyNoEncoder: model.whyNot,
    translator,
    settings,
    mode: once ? 'once' : 'live',
    polled,
  });
  parts.stages = stages;
  let keyring: Keyring | undefined;
  if (api) {
    const { dataFolder: folder, telemetry, watch } = resources;
    const started = resources.own(
      await api.startApi({
        runtime,
        folder,
        settings,
        telemetry,
        encoder,
        translator,
        watch,
        parameters: loadParameters(settings),
        checkFeed: feedCheckerOf(settings),
        stalls: () => stallsOf(parts, settings.stuckAfter),
      }),
    );
    server.mount(started);
    ({ keyring } = started);
    parts.awaited.push(() => (started.isReady() ? undefined : 'the read model'));
  }
  if (needsEncoder(services, settings)) {
    parts.awaited.push(() => (encoder() ? undefined : 'the model'));
    await (once ? model.open() : model.openPatiently());
  }

  // 3. The work begins.
  async function work(onStarted: () => void): Promise<void> {
    const { telemetry, watch, signal } = resources;
    const patience = once ? undefined : new Patience(telemetry.log);
    parts.patience = patience;
    const running = resources.stopOnSignal(await runtime.start(stages, { patience, watch }));
    parts.running = running;
    if (!once) {
      onStarted();
      demo?.play(telemetry.log);
      feeds?.watchFirstPolls();
      await Promise.race([running.done, model.arrival.then(() => running.done)]);
      return;
    }
    await running.drain();
    if (!signal.aborted && (await feeds?.takeUpLists())) await running.drain();
    await running.stop();
    signal.throwIfAborted();
  }

  const failIfNoFeedWorks = async () => (await feeds?.failIfNoneWorks()) === true;
  return { runtime, publicUrl: settings.publicUrl, keyring, work, failIfNoFeedWorks };
}
