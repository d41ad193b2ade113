import type { EncoderSource } from '../encoder/index.ts';
import { createMethod, type MethodSettings, needsEncoder } from '../methods/index.ts';
import { coverage } from '../summary/index.ts';
import { openWordVectors } from '../word-vectors/index.ts';
import type { ReviserOptions } from './reviser.ts';

/** The method that the settings name. While it lacks the model that it needs, `coverage` stands in. */
export function openMethod(
  settings: MethodSettings,
  encoder: EncoderSource,
  warn: (message: string) => void,
): Pick<ReviserOptions, 'method' | 'alwaysEncode'> {
  const method = createMethod(settings, openWordVectors(settings, encoder, warn)) ?? coverage;
  if (!needsEncoder(settings)) return { method };
  const { vectors = settings.method === 'pagerank' ? 'encoder' : 'words', similarity } = settings;
  return {
    method: (request) => (encoder() ? method(request) : coverage(request)),
    alwaysEncode: vectors === 'encoder' && similarity !== 'wmd',
  };
}
