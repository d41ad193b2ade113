import { BuiltIn, type BuiltInOptions } from './built-in/built-in.ts';
import { pairsOnDisk } from './built-in/files.ts';
import { Server } from './server/server.ts';
import { isServer, type TranslatorSettings } from './settings.ts';
import { CheckedTranslator, type Translator, type TranslatorOptions } from './translator.ts';

export type OpenOptions = Omit<TranslatorOptions, 'now'> &
  Partial<Pick<TranslatorOptions, 'now'>> &
  Pick<BuiltInOptions, 'mayDownload' | 'yields'>;

/** The translator that the settings name. There is none if it is off, or has no model and may download none. */
export function openTranslator(
  settings: TranslatorSettings | undefined,
  given: OpenOptions,
): Translator | undefined {
  const options = { now: Date.now, ...given };
  if (!settings) return undefined;
  if (isServer(settings)) return new CheckedTranslator(new Server(settings, options.now), options);
  if (!options.mayDownload && pairsOnDisk().length === 0) return undefined;
  return new CheckedTranslator(new BuiltIn(settings, options), options);
}
