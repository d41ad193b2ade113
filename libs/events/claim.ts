import { z } from 'zod';
import { languageSchema, quoteSchema, timeSchema } from './fields.ts';

export const basisSchema = z
  .record(z.string(), z.object({ headlines: z.int(), teasers: z.int(), fullTexts: z.int() }))
  .describe('The articles that were compared on each side, by how much there is of them.');

export type Basis = z.infer<typeof basisSchema>;

export const claimSchema = z.object({
  id: z.string().describe('Stable across revisions.'),
  status: z.enum(['shared', 'only', 'unsure']),
  languages: z.array(languageSchema).describe('The languages that carry it.'),
  sides: z
    .array(z.string())
    .optional()
    .describe(
      'The sources or countries that carry it, when those are compared. `absentFrom` then names such.',
    ),
  absentFrom: z
    .array(z.string())
    .describe(
      "The languages whose articles lack it, be those only headlines. The story's others are unchecked.",
    ),
  basis: basisSchema
    .optional()
    .describe('What was read on each side. On `story-parts` the head has it, once for all claims.'),
  onePublisher: z
    .literal(true)
    .optional()
    .describe("It is shared only through one publisher's own editions, or translations of its text."),
  evidence: z.array(quoteSchema).describe('The representative first.'),
});

export type Claim = z.infer<typeof claimSchema>;

export const comparisonSchema = z
  .object({ shared: z.array(z.string()), only: z.record(z.string(), z.array(z.string())) })
  .describe('The ids of the claims that fit the word budget, ranked.');

export type Comparison = z.infer<typeof comparisonSchema>;

export function claimsNamedBy({ shared, only }: Comparison): Set<string> {
  return new Set([shared, ...Object.values(only)].flat());
}

export const figureSchema = z.object({
  id: z.string().describe('Stable across revisions.'),
  kind: z
    .enum(['revised', 'disputed'])
    .describe('Whether each value took the place of the one before, or they stand side by side.'),
  unit: z.string().optional().describe('Such as `percent` or `dollar`. A count has none.'),
  values: z
    .array(
      z.object({
        value: z.number(),
        articles: z.int().describe('How many give this value, or a rounding of it.'),
        reports: z
          .array(quoteSchema.extend({ figure: z.string().describe('As written.'), published: timeSchema }))
          .describe('The first few of them.'),
      }),
    )
    .describe('In the order that they were first reported.'),
});

export type Figure = z.infer<typeof figureSchema>;

export const claimChangesSchema = z.object({
  claimsAdded: z.array(z.string()),
  claimsConfirmed: z
    .array(z.object({ id: z.string(), languages: z.array(languageSchema) }))
    .describe('Earlier claims, each with the languages that have now taken it up.'),
  claimsRemoved: z.array(z.string()).describe('Their text is gone, or they became part of another claim.'),
  figuresRevised: z.array(z.string()).describe('The ids of the figures that gained or lost a value.'),
});

export type ClaimChanges = z.infer<typeof claimChangesSchema>;
