import { createMethod, type MethodSettings, needsEncoder } from '../../libs/lab/thesis/index.ts';
import { openWordVectors } from '../../libs/lab/word-vectors/index.ts';
import type { EncoderSource } from '../../libs/models/encoder/index.ts';
import type { ReviserOptions } from '../../libs/news/revisions/index.ts';
import { coverage } from '../../libs/news/summaries/index.ts';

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
