import { z } from 'zod';
import { projectionSchema } from '../../vectors/projection/index.ts';
import type { Evidence } from './evidence.ts';
import { FEATURE_COUNTS, featuresOf } from './features.ts';
import { probabilityBy, scorerSchema } from './scorer.ts';
import { type Space, spaceOf } from './space.ts';

export const storyParametersSchema = z.object({
  projection: projectionSchema,
  byMeaning: scorerSchema(FEATURE_COUNTS.byMeaning).describe('For two sides that both have vectors.'),
  byWords: scorerSchema(FEATURE_COUNTS.byWords),
});

export type StoryParameters = z.infer<typeof storyParametersSchema>;

/** Where articles lie, and when two belong together. */
export interface Model {
  space: Space | undefined;
  /** The probability that both sides report one event. */
  judge(evidence: Evidence): number;
  /** The least probability at which an article joins a story, and at which two stories merge. */
  thresholds: { join: number; merge: number };
}

const THRESHOLDS = { join: 0.45, merge: 0.45 };

export function modelOf({ encoder, stories }: { encoder: string; stories: StoryParameters }): Model {
  return {
    space: spaceOf(encoder, stories.projection),
    judge: (evidence) =>
      probabilityBy(evidence.byMeaning ? stories.byMeaning : stories.byWords, featuresOf(evidence)),
    thresholds: THRESHOLDS,
  };
}
