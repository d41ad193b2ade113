import { z } from 'zod';
import { languageSchema } from './fields.ts';

export const quoteSchema = z.object({
  text: z.string().describe('Verbatim.'),
  lang: languageSchema,
  articleId: z.string(),
  source: z.string().optional(),
  url: z.string().optional(),
  translations: z
    .record(z.string(), z.string())
    .optional()
    .describe('Machine translations, by reader language.'),
});

export type Quote = z.infer<typeof quoteSchema>;
