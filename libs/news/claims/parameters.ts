import { z } from 'zod';

export const PAIR_FEATURES = [
  'cosine',
  'storyCosine',
  'numbers',
  'conflict',
  'shorter',
  'depth',
  'sameArticle',
  'fullText',
  'fullCosine',
] as const;
export const SHARING_FEATURES = ['odds', 'lag', 'typicality', 'doubt'] as const;
export const ABSENCE_FEATURES = [
  'best',
  'excess',
  'hop',
  'typicality',
  'words',
  'headline',
  'depth',
  'clause',
  'filler',
  'doubt',
  'numbers',
  'own',
  'others',
] as const;

export type Features<Names extends readonly string[]> = Record<Names[number], number>;

const probability = z.number().min(0).max(1);

function modelSchema<Name extends string>(names: readonly [Name, ...Name[]]) {
  return z.object({ weights: z.partialRecord(z.enum(names), z.number()), bias: z.number() });
}

/** A verdict is judged by the kind of article that it quotes first. */
function judgesSchema<Name extends string>(names: readonly [Name, ...Name[]]) {
  const judge = modelSchema(names).extend({
    bar: probability.describe('From this probability up, the verdict is given.'),
  });
  return z.object({ brief: judge, fullText: judge });
}

const matcherSchema = z.object({
  pair: modelSchema(PAIR_FEATURES).describe('Whether two statements say the same.'),
  sharing: judgesSchema(SHARING_FEATURES).describe(
    "Whether a quote states what its claim's representative does.",
  ),
  absence: judgesSchema(ABSENCE_FEATURES).describe('Whether some sides lack what a statement says.'),
});

/** Logistic models, of a pair of statements and of the two verdicts. */
export type Matcher = z.infer<typeof matcherSchema>;

export type Kind = keyof Matcher['sharing'];

/** A matcher that gives both verdicts by a pair's probability alone. */
export function byPairsAlone(
  pair: Matcher['pair'],
  { shared, absent }: { shared: number; absent: number },
): Matcher {
  const sharing = { weights: { odds: 1 }, bias: 0, bar: shared };
  const absence = { weights: { best: -1 }, bias: 0, bar: 1 - absent };
  return {
    pair,
    sharing: { brief: sharing, fullText: sharing },
    absence: { brief: absence, fullText: absence },
  };
}

/** Version 1 also matched a statement's phrases. It is now its own one phrase, so those weights add up. */
const firstVersionSchema = modelSchema([
  'cosine',
  'storyCosine',
  'bestPart',
  'lesserCover',
  'greaterCover',
  'numbers',
])
  .extend({ shared: probability, absent: probability })
  .transform(({ weights, bias, ...thresholds }) => {
    const { storyCosine = 0, bestPart = 0, lesserCover = 0, greaterCover = 0, ...others } = weights;
    const sum = storyCosine + bestPart + lesserCover + greaterCover;
    return byPairsAlone({ weights: { ...others, storyCosine: sum }, bias }, thresholds);
  });

const anyVersionSchema = z.preprocess(
  (matcher) => firstVersionSchema.safeParse(matcher).data ?? matcher,
  matcherSchema,
);

export const claimParametersSchema = z.object({
  byMeaning: anyVersionSchema,
  baseline: anyVersionSchema.describe(
    "The encoder's cosine alone, which `eval contrast` shows for comparison.",
  ),
});

export type ClaimParameters = z.infer<typeof claimParametersSchema>;
