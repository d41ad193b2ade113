import { z } from 'zod';

export const PAIR_FEATURES = [
  'cosine', 'storyCosine', 'numbers', 'loneNumbers', 'conflict', 'names', 'loneNames', 'places', 'lonePlaces',
  'shorter', 'longer', 'headlines', 'depth', 'filler', 'sameSide', 'sameArticle', 'terms', 'fullText', 'fullCosine',
] as const;
export const SHARING_FEATURES = ['odds', 'lesserLag', 'greaterLag', 'support', 'together', 'size', 'fullText', 'fullOdds', 'filler', 'strayish'] as const;
export const ABSENCE_FEATURES = [
  'best', 'leadBest', 'second', 'taken', 'version', 'own', 'filler', 'headline', 'depth', 'words', 'quotable', 'hangs', 'publishers', 'others', 'sides',
  'typicality', 'article', 'loneNames', 'loneNumbers', 'carried', 'fullText', 'fullBest', 'stray',
] as const;

export type Features<Names extends readonly string[]> = Record<Names[number], number>;

const probability = z.number().min(0).max(1);

function modelSchema<Name extends string>(names: readonly [Name, ...Name[]]) {
  return z.object({ weights: z.partialRecord(z.enum(names), z.number()), bias: z.number() });
}

const barsSchema = z
  .object({ brief: probability, fullText: probability })
  .describe('From this probability up the verdict is given, by the kind of article that is quoted.');

const matcherSchema = z.object({
  pair: modelSchema(PAIR_FEATURES).describe('Whether two statements say the same.'),
  sharing: modelSchema(SHARING_FEATURES)
    .extend({ bars: barsSchema })
    .describe("Whether a quote states what its claim's representative does."),
  absence: modelSchema(ABSENCE_FEATURES)
    .extend({ bars: barsSchema })
    .describe('Whether some sides lack a claim.'),
});

/** Logistic models, of a pair of statements and of the two verdicts. */
export type Matcher = z.infer<typeof matcherSchema>;

/** Version 1 had one model with two thresholds, and matched phrases too. A statement is now its only phrase. */
const firstVersionSchema = modelSchema(['cosine', 'storyCosine', 'bestPart', 'lesserCover', 'greaterCover', 'numbers'])
  .extend({ shared: probability, absent: probability })
  .transform(({ weights, bias, shared, absent }): Matcher => {
    const { storyCosine = 0, bestPart = 0, lesserCover = 0, greaterCover = 0, ...others } = weights;
    return {
      pair: { weights: { ...others, storyCosine: storyCosine + bestPart + lesserCover + greaterCover }, bias },
      sharing: { weights: { odds: 1 }, bias: 0, bars: { brief: shared, fullText: shared } },
      absence: { weights: { best: -1 }, bias: 0, bars: { brief: 1 - absent, fullText: 1 - absent } },
    };
  });

const anyVersionSchema = z.preprocess((matcher) => firstVersionSchema.safeParse(matcher).data ?? matcher, matcherSchema);

export const claimParametersSchema = z.object({
  byMeaning: anyVersionSchema,
  baseline: anyVersionSchema.describe("The encoder's cosine alone, which `eval contrast` shows for comparison."),
});

export type ClaimParameters = z.infer<typeof claimParametersSchema>;
