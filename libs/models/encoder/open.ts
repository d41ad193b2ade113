import { openBuiltIn } from './built-in.ts';
import type { Encoder, OpenOptions } from './encoder.ts';
import { memoized } from './memo.ts';
import { BUILT_IN_ENCODERS, cacheFolder, DEFAULT_MODEL } from './model.ts';
import { checkModelFolder, fetchModel, holdsModel } from './model-files.ts';
import { reopening } from './reopening.ts';
import type { EncoderSettings } from './settings.ts';

const modelIn = ({ encoder }: EncoderSettings) => BUILT_IN_ENCODERS.get(encoder.name ?? '') ?? DEFAULT_MODEL;

/** Whether `openEncoder` can do without a download. */
export function isModelOnDisk(settings: EncoderSettings, model = modelIn(settings)): boolean {
  return settings.encoder.server !== undefined || holdsModel(model, settings.model ?? cacheFolder(model));
}

/** Opens an encoder on `model`, which is downloaded first if need be, unless the settings name a server. */
export async function openEncoder(
  settings: EncoderSettings,
  options: OpenOptions = {},
  model = modelIn(settings),
): Promise<Encoder> {
  const { server, threads } = settings.encoder;
  if (server) {
    const { openServerEncoder } = await import('./server/server-encoder.ts');
    return memoized(await openServerEncoder(server, options));
  }
  const open = async (signal: AbortSignal) => {
    const folder = settings.model
      ? await checkModelFolder(model, settings.model)
      : await fetchModel({ ...options, signal }, model);
    return openBuiltIn(model, folder, threads);
  };
  return memoized(await reopening(open, options));
}
