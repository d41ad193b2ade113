import { z } from 'zod';

export const BY_MEANING = ['storyCosine', 'bestPart', 'lesserCover', 'greaterCover', 'numbers'] as const;
/** The encoder's own cosine is the baseline's one feature. */
export const FEATURES = ['cosine', ...BY_MEANING] as const;

export type Features = Partial<Record<(typeof FEATURES)[number], number>>;

const probability = z.number().min(0).max(1);
const judgeSchema = z.object({
  weights: z.partialRecord(z.enum(FEATURES), z.number()),
  bias: z.number(),
  shared: probability.describe('From this probability up, two statements say the same.'),
  absent: probability.describe('A side whose best match is below this lacks the statement.'),
});

export const claimParametersSchema = z.object({
  byMeaning: judgeSchema,
  baseline: judgeSchema.describe("The encoder's cosine alone, which `eval contrast` shows for comparison."),
});

/** The fitted matcher: logistic models of whether two statements say the same. */
export type ClaimParameters = z.infer<typeof claimParametersSchema>;

export type Scorer = Pick<ClaimParameters['byMeaning'], 'weights' | 'bias'>;
