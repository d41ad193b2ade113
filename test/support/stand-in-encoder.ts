import { createHash } from 'node:crypto';
import { json } from 'node:stream/consumers';
import type { Encoder } from '../../libs/models/encoder/index.ts';
import { shippedParameters } from '../../libs/news/parameters/index.ts';
import { startSite } from './site.ts';

const WIDTH = 384;

/** The sum of a seeded direction for each word, so that texts lie close when they share their words. */
export function vectorOf(text: string): Float32Array {
  const sum = new Float32Array(WIDTH);
  for (const word of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['']) {
    const noise = createHash('shake256', { outputLength: WIDTH }).update(word).digest();
    for (const [index, byte] of noise.entries()) sum[index]! += byte - 127.5;
  }
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

/** For tests that are not about meaning. It goes by the model's name, so the shipped parameters take it. */
export const standInEncoder: Encoder = {
  name: shippedParameters().encoder,
  dimensions: WIDTH,
  encode: async (texts) => texts.map(vectorOf),
  async close() {},
};

/** The same as an embeddings server that ends with the test. Gives the variables that make the program use it. */
export async function serveStandInEncoder(): Promise<NodeJS.ProcessEnv> {
  const site = await startSite({
    '/v1/embeddings': (request, response) => {
      void json(request).then(
        ({ input }: any) => {
          const data = input.map((text: string, index: number) => ({
            index,
            embedding: [...vectorOf(text)],
          }));
          response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
        },
        () => response.destroy(),
      );
      return undefined;
    },
  });
  return {
    CROSSWIRE_ENCODER_SERVER_URL: site.url('/v1'),
    CROSSWIRE_ENCODER_SERVER_MODEL: standInEncoder.name,
  };
}
