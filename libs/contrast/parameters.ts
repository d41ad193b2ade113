import { z } from 'zod';

export const BY_WORDS = ['spelling', 'numbers'] as const;
export const BY_MEANING = [
  ...BY_WORDS,
  'cosine',
  'storyCosine',
  'bestPart',
  'lesserCover',
  'greaterCover',
] as const;

export type Features = Partial<Record<(typeof BY_MEANING)[number], number>>;

const probability = z.number().min(0).max(1);
const scorerSchema = (features: readonly (keyof Features)[]) =>
  z.object({
    weights: z.partialRecord(z.enum(features), z.number()),
    bias: z.number(),
    shared: probability.describe('From this probability up, two statements say the same.'),
  });

export const claimParametersSchema = z.object({
  byMeaning: scorerSchema(BY_MEANING).extend({
    absent: probability.describe('A side whose best match is below this lacks the statement.'),
  }),
  byWords: scorerSchema(BY_WORDS).describe('Without the model. It never finds a statement absent.'),
});

/** The fitted matcher: logistic models of whether two statements say the same. */
export type ClaimParameters = z.infer<typeof claimParametersSchema>;

export type Scorer = Pick<ClaimParameters['byMeaning'], 'weights' | 'bias'>;
