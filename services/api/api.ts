import type { Hono } from 'hono';
import { Registry } from 'prom-client';
import type { EncoderSource } from '../../libs/models/encoder/index.ts';
import type { Translator } from '../../libs/models/translators/index.ts';
import { type Parameters, shippedParameters } from '../../libs/news/parameters/index.ts';
import { PassingFailure } from '../../libs/platform/errors/index.ts';
import { defaultLimits } from '../../libs/platform/settings/index.ts';
import type { Telemetry } from '../../libs/platform/telemetry/index.ts';
import { createFeedChecker, type FeedChecker } from '../../libs/sources/feed-list/index.ts';
import type { Runtime, Watch } from '../../libs/stream/index.ts';
import { Keyring } from './access/index.ts';
import { Scheduler } from './briefings/scheduler.ts';
import { Desk } from './desk/index.ts';
import { createApp } from './http/app.ts';
import type { ApiSettings, Backend } from './http/route.ts';
import { addNewsroomMetrics } from './metrics.ts';
import { ReadModel } from './model/index.ts';
import { notice } from './notices/index.ts';
import { Retries } from './retries.ts';
import { SideComparisons } from './side-comparisons.ts';
import { Translating } from './translating.ts';

interface ApiOptions {
  runtime: Runtime;
  /** Where the read model is kept. */
  folder: string;
  settings: ApiSettings;
  telemetry: Telemetry;
  encoder: EncoderSource;
  translator?: Translator | undefined;
  watch?: Watch | undefined;
  /** The monitor's own, where they are not the defaults. */
  parameters?: Parameters;
  checkFeed?: FeedChecker;
  stalls?: Backend['stalls'];
}

export interface Api {
  /** The routes of the API and of the page. */
  fetch: Hono['fetch'];
  keyring: Keyring;
  /** The metrics that hold the text of news, and are only for those who may read it. */
  newsMetrics: Registry;
  /** Whether the read model has once had all that the stream held. It answers meanwhile with what it has. */
  isReady(): boolean;
  /** What it waits for, such as room on the disk. */
  problems(): string[];
  close(): void;
}

const WAITING = 'the monitor waits for its disk, which may be full; /healthz has the cause';

/** Starts to follow the stream. It is no stage: it writes only what an analyst asks for, its token and briefings. */
export async function startApi(options: ApiOptions): Promise<Api> {
  const { runtime, settings, telemetry } = options;
  const closing = new AbortController();
  const { signal } = closing;
  const retries = new Retries(telemetry.log, signal);
  const keyring = new Keyring(settings);
  const desk = new Desk(runtime, settings);
  const newsMetrics = new Registry();
  let opened: { model: ReadModel; app: Hono } | undefined;

  function open(): void {
    const { languages: readers, retention } = settings;
    const model = new ReadModel({ ...options, readers, retention, desk, retries, signal });
    const translating = new Translating({
      model,
      translator: options.translator,
      log: telemetry.log,
      signal,
    });
    const {
      parameters = shippedParameters(),
      checkFeed = createFeedChecker({ limits: defaultLimits, polling: {} }),
      stalls = async () => [],
    } = options;
    const comparisons = new SideComparisons({ parameters, encoder: options.encoder, readers });
    const backend = {
      comparisons,
      checkFeed,
      stalls,
      model,
      desk,
      runtime,
      settings,
      keyring,
      retries,
      translating,
    };
    addNewsroomMetrics({ open: telemetry.metrics, guarded: newsMetrics }, backend);
    opened = { model, app: createApp(backend, telemetry) };
    new Scheduler(backend, telemetry.log, signal).start(settings.briefings ?? []);
  }

  try {
    open();
  } catch (error) {
    if (!(error instanceof PassingFailure)) throw error;
    void retries.keepTrying('open its read model', open);
  }
  // The first attempt is waited for, so that the first request finds the token.
  await new Promise<void>((attempted) => {
    void retries.keepTrying('read or store its token', async (isWorking) => {
      await keyring.load(runtime).finally(attempted);
      isWorking();
      await keyring.follow(runtime, signal);
    });
  });

  // Likewise, so that the first list hides what is muted.
  await new Promise<void>((attempted) => {
    void retries.keepTrying('follow the watches and mutes', async (isWorking) => {
      await desk.read({ follow: false, signal }).finally(attempted);
      isWorking();
      await desk.read({ follow: true, signal });
    });
  });

  return {
    fetch: (...request) => opened?.app.fetch(...request) ?? notice(request[0], 503, WAITING),
    keyring,
    newsMetrics,
    isReady: () => opened?.model.hasCaughtUp ?? false,
    problems: () => retries.problems,
    close: () => closing.abort(),
  };
}
