import { z } from 'zod';
import { claimParametersSchema } from '../claims/index.ts';
import { storyParametersSchema } from '../stories/index.ts';

/** It changes whenever a fitted number comes to mean something else. */
export const VERSION = 1;

export const parametersSchema = z.object({
  version: z.literal(VERSION),
  encoder: z.string().describe('The encoder whose vectors they were fitted on.'),
  stories: storyParametersSchema,
  claims: claimParametersSchema,
});

/** Every fitted number. `crosswire calibrate` makes them. */
export type Parameters = z.infer<typeof parametersSchema>;
