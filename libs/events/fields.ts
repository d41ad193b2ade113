import { z } from 'zod';

export const timeSchema = z.iso.datetime().describe('ISO 8601, in UTC.');

export const languageSchema = z.string().describe('A BCP 47 primary tag, such as `en`; `und` when unknown.');

export function toTime(milliseconds: number): string {
  return new Date(milliseconds).toISOString();
}

/** What is wrong with a record, on one line. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}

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
