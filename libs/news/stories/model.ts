import { z } from 'zod';
import { projectionSchema } from '../../vectors/projection/index.ts';
import type { Evidence } from './evidence.ts';
import { FEATURE_COUNTS, featuresOf } from './features.ts';
import type { Mark } from './marks.ts';
import { probesSchema, type Space, spaceOf } from './space.ts';

/** A weight for each feature, then a bias. */
const unitSchema = (features: number) => z.array(z.number()).length(features + 1);

export function scorerSchema(features: number) {
  return z.object({
    linear: unitSchema(features),
    rising: z.array(unitSchema(features)).describe('Hidden units that add to the log odds when positive.'),
    falling: z.array(unitSchema(features)).describe('Hidden units that take from them when positive.'),
  });
}

/** A logistic model with one hidden layer beside its linear part. */
export type Scorer = z.infer<ReturnType<typeof scorerSchema>>;

export function probabilityBy({ linear, rising, falling }: Scorer, features: readonly number[]): number {
  let odds = activation(linear, features);
  for (const unit of rising) odds += Math.max(0, activation(unit, features));
  for (const unit of falling) odds -= Math.max(0, activation(unit, features));
  return 1 / (1 + Math.exp(-odds));
}

function activation(unit: readonly number[], features: readonly number[]): number {
  let sum = unit[features.length] as number;
  for (let i = 0; i < features.length; i++) sum += (unit[i] as number) * (features[i] as number);
  return sum;
}

export const storyParametersSchema = z.object({
  projection: projectionSchema,
  probes: probesSchema,
  byMeaning: scorerSchema(FEATURE_COUNTS.byMeaning).describe('For two sides that both have vectors.'),
  byWords: scorerSchema(FEATURE_COUNTS.byWords),
});

export type StoryParameters = z.infer<typeof storyParametersSchema>;

/** Where articles lie, and when two belong together. */
export interface Model {
  space: Space | undefined;
  /** The probability that both sides report one event. */
  judge(evidence: Evidence): number;
  /**
   * The least probability at which an article joins a story, and at which two stories merge. With `split`, stories
   * heal: a part leaves below that probability.
   */
  thresholds: { join: number; merge: number; split?: number };
}

const THRESHOLDS = { join: 0.38, merge: 0.4, split: 0.28 };

/**
 * Of labelled pairs that contradict each other, few are of one story however alike they read. Pairs that alike are too
 * rare for the scorers to learn it.
 */
const CONTRADICTED = 0.2;
/** The probe is shy of a kind that is one article in twenty, so this little is a sign already. */
const OTHER_DAYS = 0.1;

/** They are different days' routine, or name only other countries, or in one language other names and quantities. */
function contradict({ pairs: { agreeing, clashing, sameLanguage, otherDaysRoutine } }: Evidence): boolean {
  const clashes = (mark: Mark) => agreeing[mark] === 0 && clashing[mark] > 0.5;
  return (
    otherDaysRoutine > OTHER_DAYS ||
    clashes('countries') ||
    (sameLanguage > 0.5 && clashes('names') && clashes('quantities'))
  );
}

export function modelOf({ encoder, stories }: { encoder: string; stories: StoryParameters }): Model {
  return {
    space: spaceOf(encoder, stories.projection, stories.probes),
    judge(evidence) {
      const probability = probabilityBy(
        evidence.byMeaning ? stories.byMeaning : stories.byWords,
        featuresOf(evidence),
      );
      return contradict(evidence) ? Math.min(probability, CONTRADICTED) : probability;
    },
    thresholds: THRESHOLDS,
  };
}
