import { openBuiltIn } from './built-in.ts';
import type { Encoder, OpenOptions } from './encoder.ts';
import { memoized } from './memo.ts';
import { cacheFolder } from './model.ts';
import { checkModelFolder, fetchModel, holdsModel } from './model-files.ts';
import { reopening } from './reopening.ts';
import type { EncoderSettings } from './settings.ts';

/** Whether `openEncoder` can do without a download. */
export function isModelOnDisk(settings: EncoderSettings): boolean {
  return settings.encoder.server !== undefined || holdsModel(settings.model ?? cacheFolder());
}

/** Opens the encoder that the settings name, and downloads its model first if need be. */
export async function openEncoder(settings: EncoderSettings, options: OpenOptions = {}): Promise<Encoder> {
  const { server, threads } = settings.encoder;
  if (server) {
    const { openServerEncoder } = await import('./server/index.ts');
    return memoized(await openServerEncoder(server, options));
  }
  const open = async (signal: AbortSignal) => {
    const { model } = settings;
    return openBuiltIn(
      model ? await checkModelFolder(model) : await fetchModel({ ...options, signal }),
      threads,
    );
  };
  return memoized(await reopening(open, options));
}
