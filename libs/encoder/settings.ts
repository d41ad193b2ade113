import { z } from 'zod';

export const encoderSettings = {
  model: z
    .string()
    .min(1)
    .optional()
    .describe('A folder with model.safetensors and tokenizer.json, to use in place of a download.'),
  encoder: z
    .strictObject({
      threads: z
        .int()
        .positive()
        .max(256)
        .optional()
        .describe('The most threads that encode. The default is one for each core that the process may use.'),
    })
    .prefault({}),
};

const schema = z.object(encoderSettings);

export type EncoderSettings = z.infer<typeof schema>;

export const defaultEncoderSettings: EncoderSettings = schema.parse({});
