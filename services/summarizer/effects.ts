import type { Encoder, EncoderSource } from '../../libs/models/encoder/index.ts';
import { Failure, messageOf, PassingFailure } from '../../libs/platform/errors/index.ts';
import { defineEffect, type Performer } from '../../libs/stream/index.ts';

/** A text's vector, or why the encoder refuses it. */
export type Encoded = Float32Array | string;

/** Vectors for a story's sentences, under the story's id. */
export const encodeSentences = defineEffect<string[], Encoded[]>('encode-sentences');

/** Enough stories at a time that the encoder has work while results are committed. */
const STORIES_AT_A_TIME = 32;

/** As an effect, and in the encoder's background, a long text holds up neither this stage nor any headline. */
export function sentenceEncoder(source: EncoderSource): Performer<string[], Encoded[]> {
  return {
    effect: encodeSentences,
    concurrency: STORIES_AT_A_TIME,
    gathers: true,
    async perform(texts) {
      const encoder = source();
      if (!encoder) throw new PassingFailure('the model is not here');
      return encodeEach(encoder, texts);
    },
  };
}

/** Finds by halves the texts that the encoder fails on, so that the others get their vectors. */
async function encodeEach(encoder: Encoder, texts: readonly string[]): Promise<Encoded[]> {
  try {
    return await encoder.encode(texts, { background: true, purpose: 'facts' });
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (texts.length <= 1) return texts.map(() => messageOf(error));
    const first = await encodeEach(encoder, texts.slice(0, texts.length >> 1));
    return [...first, ...(await encodeEach(encoder, texts.slice(first.length)))];
  }
}
