import { z } from 'zod';
import { projectionSchema } from '../../vectors/projection/index.ts';
import { FEATURE_COUNTS } from './features.ts';
import { type Scorer, type StoryParameters, scorerSchema } from './model.ts';

const FIRST_COUNTS = { byWords: 37, byMeaning: 48 };

/** Reads the stories' section of a parameter file of version 1. The features that it lacks weigh nothing. */
export const firstStoryParametersSchema = z
  .object({
    projection: projectionSchema,
    byMeaning: scorerSchema(FIRST_COUNTS.byMeaning),
    byWords: scorerSchema(FIRST_COUNTS.byWords),
  })
  .transform(
    ({ projection, byMeaning, byWords }): StoryParameters => ({
      projection,
      probes: {},
      byMeaning: widen(byMeaning, FEATURE_COUNTS.byMeaning),
      byWords: widen(byWords, FEATURE_COUNTS.byWords),
    }),
  );

function widen({ linear, rising, falling }: Scorer, features: number): Scorer {
  const padded = (weights: number[], length: number) => Array.from({ length }, (_, i) => weights[i] ?? 0);
  const widened = (unit: number[]) => [
    ...padded(unit.slice(0, FIRST_COUNTS.byWords), FEATURE_COUNTS.byWords),
    ...padded(unit.slice(FIRST_COUNTS.byWords, -1), features - FEATURE_COUNTS.byWords),
    ...unit.slice(-1),
  ];
  return { linear: widened(linear), rising: rising.map(widened), falling: falling.map(widened) };
}
