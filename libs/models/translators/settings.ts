import { z } from 'zod';
import { positiveDuration, secret } from '../../platform/settings/index.ts';

const translatorSchema = z
  .strictObject({
    type: z.enum(['libretranslate', 'apertium', 'openai']).describe('The API that the server speaks.'),
    url: z
      .url({ protocol: /^https?$/, error: 'expected an HTTP(S) address, such as http://localhost:5000' })
      .describe('Its address. For `openai`, with the `/v1` that most such servers have.'),
    key: secret.optional().describe('Its API key, if it wants one.'),
    model: z.string().min(1).optional().describe('For `openai`: the model to ask.'),
    timeout: positiveDuration.prefault('20s').describe('The longest wait for one sentence.'),
    concurrency: z.int().positive().max(64).default(4).describe('The most requests under way at a time.'),
  })
  .refine(({ type, model }) => type !== 'openai' || model !== undefined, {
    path: ['model'],
    error: 'a translator of the type openai needs a model',
  });

export const translateSettings = {
  translator: translatorSchema
    .optional()
    .describe("A server that translates the quotes of a story that has none in a reader's language."),
};

export type TranslatorSettings = z.infer<typeof translatorSchema>;
