import type { Encoder, EncoderSource } from '../../libs/models/encoder/index.ts';
import type { Translator } from '../../libs/models/translators/index.ts';
import type { Running, Runtime, Stage } from '../../libs/stream/index.ts';
import { createAlerterStage, rulesNeedEncoder } from '../alerter/index.ts';
import { createClusterStage } from '../cluster/index.ts';
import { createEmbedStage } from '../embed/index.ts';
import { createSummarizerStage, watchFeeds, watchNames } from '../summarizer/index.ts';
import { publicUrlOf, type Settings } from './config/index.ts';
import { openMethod } from './method.ts';
import { loadParameters } from './parameters.ts';
import type { Resources } from './resources.ts';
import type { ServiceName } from './services.ts';
import { translatorOf } from './translation.ts';

export interface Wiring {
  resources: Pick<Resources, 'telemetry' | 'ending'>;
  /** Absent for stages that are only looked at. */
  runtime?: Runtime;
  encoder: EncoderSource;
  whyNoEncoder?(): string;
  translator?: Translator | undefined;
  settings: Settings & { publicUrl: string };
  /** `once` polls each feed one time. `replay` contacts no outlet and no destination. */
  mode: 'live' | 'once' | 'replay';
  /** The addresses of the feeds to poll, where that is not all. */
  polled?: ReadonlySet<string>;
}

/** The stages among these services, in the order of the pipeline. */
export async function createStages(services: readonly ServiceName[], wiring: Wiring): Promise<Stage[]> {
  const { resources, runtime, encoder, translator, settings, mode } = wiring;
  const { telemetry } = resources;
  const common = { settings, telemetry, encoder, translator };
  const fitted = () => ({ ...common, parameters: loadParameters(settings) });
  const stages: Stage[] = [];
  if (services.includes('ingest')) {
    const { createIngestStage } = await import('../ingest/index.ts');
    stages.push(createIngestStage({ settings, telemetry, once: mode === 'once', only: wiring.polled }));
  }
  if (services.includes('embed')) {
    // A run that ends serves no search, and nobody waits for its alerts by the second.
    const encodesTitles = mode === 'live';
    stages.push(createEmbedStage({ ...common, whyNoEncoder: wiring.whyNoEncoder, encodesTitles }));
  }
  if (services.includes('cluster')) stages.push(createClusterStage({ ...fitted(), runtime }));
  if (services.includes('summarizer')) {
    // How the feeds fare today says nothing of an archive.
    const feedsDown =
      mode === 'replay' ? undefined : runtime && watchFeeds(runtime, resources.ending, telemetry.log);
    const names = runtime && watchNames(runtime, resources.ending, telemetry.log);
    const method = openMethod(settings, encoder, (message) => telemetry.log.warn(message));
    // In a monitor that stays up, the API translates a closed story when it is opened.
    stages.push(
      createSummarizerStage({ ...fitted(), method, feedsDown, names, endsTranslated: mode !== 'live' }),
    );
  }
  if (services.includes('alerter'))
    stages.push(createAlerterStage({ ...fitted(), offline: mode === 'replay' }));
  return stages;
}

export function needsEncoder(services: readonly ServiceName[], settings: Settings): boolean {
  const encoding: ServiceName[] = ['embed', 'summarizer', 'api'];
  const checksTranslations = settings.translator && Object.keys(settings.destinations).length > 0;
  if (rulesNeedEncoder(settings) || checksTranslations) encoding.push('alerter');
  return services.some((name) => encoding.includes(name));
}

/** Starts these stages for a command that ends. They contact no outlet and no destination. */
export async function startOffline(
  resources: Resources,
  runtime: Runtime,
  services: readonly ServiceName[],
  encoder?: Encoder,
): Promise<Running> {
  const settings = { ...resources.settings, publicUrl: publicUrlOf(resources.settings) };
  const translator = encoder && translatorOf(resources);
  const wiring = {
    resources,
    runtime,
    encoder: () => encoder,
    translator,
    settings,
    mode: 'replay',
  } as const;
  return resources.stopOnSignal(
    await runtime.start(await createStages(services, wiring), { watch: resources.watch }),
  );
}
