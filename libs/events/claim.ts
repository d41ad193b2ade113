import { z } from 'zod';
import { languageSchema } from './fields.ts';
import { quoteSchema } from './quote.ts';

export const claimSchema = z.object({
  id: z.string().describe('Stable across revisions.'),
  status: z.enum(['shared', 'only', 'unsure']),
  languages: z.array(languageSchema).describe('The languages that carry it.'),
  absentFrom: z
    .array(languageSchema)
    .describe("The languages that have enough text, and lack it. The story's others are unchecked."),
  evidence: z.array(quoteSchema).describe('The representative first.'),
});

export type Claim = z.infer<typeof claimSchema>;

export const comparisonSchema = z
  .object({ shared: z.array(z.string()), only: z.record(z.string(), z.array(z.string())) })
  .describe('The ids of the claims that fit the word budget, ranked.');

export type Comparison = z.infer<typeof comparisonSchema>;

export const figureSchema = z.unknown();

export type Figure = z.infer<typeof figureSchema>;
