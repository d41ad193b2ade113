import { z } from 'zod';
import { duration } from '../../libs/platform/settings/index.ts';

export const summarizerSettings = {
  words: z.int().positive().max(5000).default(100).describe('The most words in a summary.'),
  comparisonWords: z
    .int()
    .positive()
    .max(100_000)
    .default(250)
    .describe("The most words in a story's comparison."),
  debounce: duration
    .prefault('5s')
    .describe(
      'The longest that a change waits for others to share its revision, as it does in a bursting story or a replay.',
    ),
  storyRetention: duration
    .prefault('30d')
    .describe(
      'How long an ended story of live news is kept, by the dates of articles. What `replay` brought stays until `forget`.',
    ),
};

export type SummarizerSettings = z.infer<z.ZodObject<typeof summarizerSettings>>;
