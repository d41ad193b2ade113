import type { EncoderSource } from '../../libs/encoder/index.ts';
import { defineEffect, type Performer } from '../../libs/stream/index.ts';

/** Vectors for a story's sentences, under the story's id; undefined while the model cannot be had. */
export const encodeSentences = defineEffect<string[], Float32Array[] | undefined>('encode-sentences');

/** Enough stories at a time that the encoder has work while results are committed. */
const STORIES_AT_A_TIME = 32;

/** As an effect, and in the encoder's background, a long text holds up neither this stage nor any headline. */
export function sentenceEncoder(encoder: EncoderSource): Performer<string[], Float32Array[] | undefined> {
  return {
    effect: encodeSentences,
    concurrency: STORIES_AT_A_TIME,
    perform: async (texts) => encoder()?.encode(texts, { background: true }),
  };
}
