import { z } from 'zod';
import { byteSize, positiveDuration, secret } from '../../platform/settings/index.ts';

const MOZILLA = 'https://storage.googleapis.com/moz-fx-translations-data--303e-prod-translations-data';

const SERVERS = ['libretranslate', 'apertium', 'openai'] as const;

/** Below this no model of Mozilla's loads, and the engine can address no more than that. */
const [LEAST_MEMORY, MOST_MEMORY] = [300e6, 2 ** 31];

const address = z.url({
  protocol: /^https?$/,
  error: 'expected an HTTP(S) address, such as http://localhost:5000',
});

const translatorSchema = z
  .strictObject({
    type: z
      .enum(['built-in', ...SERVERS])
      .default('built-in')
      .describe("Mozilla's models on this machine, or the API that a server speaks."),
    mirror: address
      .default(MOZILLA)
      .describe('For `built-in`: where `db/models.json` and the models that it lists are downloaded from.'),
    memory: byteSize
      .refine((bytes) => bytes >= LEAST_MEMORY && bytes <= MOST_MEMORY, 'expected from 300MB to 2GiB')
      .prefault('1.2GB')
      .describe('For `built-in`: the most memory that the engine may take.'),
    url: address
      .optional()
      .describe("A server's address. For `openai`, with the `/v1` that most such servers have."),
    key: secret.optional().describe('Its API key, if it wants one.'),
    model: z.string().min(1).optional().describe('For `openai`: the model to ask.'),
    timeout: positiveDuration.prefault('20s').describe('The longest wait for a server, for one sentence.'),
    concurrency: z
      .int()
      .positive()
      .max(64)
      .default(4)
      .describe('The most requests that a server has at a time.'),
  })
  .refine(({ type, url }) => type !== 'built-in' || url === undefined, {
    path: ['type'],
    error: `a translator with a url needs one of the types ${SERVERS.join(', ')}`,
  })
  .refine(({ type, url }) => type === 'built-in' || url !== undefined, {
    path: ['url'],
    error: 'expected the address of the server, such as http://localhost:5000',
  })
  .refine(({ type, model }) => type !== 'openai' || model !== undefined, {
    path: ['model'],
    error: 'a translator of the type openai needs a model',
  });

export const translateSettings = {
  translator: z
    .union([z.boolean(), translatorSchema], {
      error: 'expected off, or settings such as { type: apertium, url: ... }',
    })
    .transform((given) => (given === true ? translatorSchema.parse({}) : given || undefined))
    .prefault(true)
    .describe("What translates the quotes that are not in a reader's language. With `off`, nothing does."),
};

export type TranslatorSettings = z.infer<typeof translatorSchema>;

export type ServerSettings = TranslatorSettings & { type: (typeof SERVERS)[number]; url: string };

export const isServer = (settings: TranslatorSettings): settings is ServerSettings =>
  settings.type !== 'built-in';
