import { z } from 'zod';

/** A language tag in any letter case and with any region, read as its primary tag. */
export const language = z
  .string()
  .regex(/^[a-z]{2,3}([-_][a-z0-9]+)*$/i, {
    error: ({ input }) => `expected a language tag such as en, not "${input}"`,
  })
  .transform((tag) => tag.toLowerCase().replace(/[-_].*/, ''));
