import { type Headline, unpackDirection } from '../../events/index.ts';
import { InputError } from '../../platform/errors/index.ts';
import type { EncodeOptions, Encoder } from './encoder.ts';

/**
 * The vector of each headline: the one that it carries, unless that is missing or of another encoder. Undefined for
 * one that cannot be encoded.
 */
export async function vectorsOfHeadlines(
  encoder: Encoder,
  headlines: readonly Headline[],
  options?: EncodeOptions,
): Promise<(Float32Array | undefined)[]> {
  const carried = headlines.map(({ meaning }) => {
    const packed = options?.purpose === 'stories' ? meaning?.lead : meaning?.headline;
    return packed && meaning?.encoder === encoder.name ? unpackDirection(packed) : undefined;
  });
  const lacking = headlines.flatMap(({ title }, index) => (carried[index] ? [] : title));
  const encoded = (lacking.length > 0 ? await encodeWherePossible(encoder, lacking, options) : []).values();
  return carried.map((vector) => vector ?? encoded.next().value);
}

async function encodeWherePossible(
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
