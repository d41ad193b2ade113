import { z } from 'zod';
import { duration, secret } from '../../platform/settings/index.ts';
import { BUILT_IN_ENCODERS } from './model.ts';

/** More would cost memory and gain nothing: the other stages share one thread, which cannot keep up with them. */
export const DEFAULT_MAX_THREADS = 8;

const serverSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'expected an address such as http://localhost:8080/v1' })
    .describe("The base address of the server's API, such as `http://localhost:8080/v1`."),
  model: z.string().min(1).describe('The model to ask for. Its name is stored with each vector.'),
  key: secret.optional().describe('The API key, sent as a bearer token.'),
  prefix: z
    .string()
    .default('')
    .describe('Put before each text, for models that want one, such as `query: `.'),
  batchSize: z.int().positive().max(256).default(32).describe('The most texts in one request.'),
  concurrency: z.int().positive().max(64).default(4).describe('The most requests under way.'),
  timeout: duration.prefault('1m').describe('The longest that one request may take.'),
  retryFor: duration
    .prefault('10m')
    .describe('How long a command that ends waits for a server that is down or busy. `run` waits for good.'),
});

export type ServerSettings = z.infer<typeof serverSchema>;

export const encoderSettings = {
  model: z
    .string()
    .min(1)
    .optional()
    .describe('A folder with model.safetensors and tokenizer.json, to use in place of a download.'),
  encoder: z
    .strictObject({
      name: z
        .enum([...BUILT_IN_ENCODERS.keys()])
        .optional()
        .describe(
          'The built-in encoder. The default is the one that `parameters` were fitted for, or else the first.',
        ),
      threads: z
        .int()
        .positive()
        .max(256)
        .optional()
        .describe(`The most threads that encode. The default is one a core, up to ${DEFAULT_MAX_THREADS}.`),
      server: serverSchema
        .optional()
        .describe('An OpenAI-compatible embeddings server, to use in place of the built-in model.'),
    })
    .prefault({}),
};

const schema = z.object(encoderSettings);

export type EncoderSettings = z.infer<typeof schema>;

export const defaultEncoderSettings: EncoderSettings = schema.parse({});
