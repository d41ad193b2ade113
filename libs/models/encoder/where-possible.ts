import { InputError } from '../../platform/errors/index.ts';
import type { EncodeOptions, Encoder } from './encoder.ts';

/** For work that can do without a text: one that an embeddings server fails for gets no vector, and costs no other. */
export async function encodeWherePossible(
  encoder: Encoder,
  texts: readonly string[],
  options?: EncodeOptions,
): Promise<(Float32Array | undefined)[]> {
  try {
    return await encoder.encode(texts, options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (texts.length <= 1) return texts.map(() => undefined);
    const singly = texts.map((text) => encodeWherePossible(encoder, [text], options));
    return (await Promise.all(singly)).flat();
  }
}
