import { z } from 'zod';
import { canonicalTag } from './index.ts';

/** A language tag in any letter case and with any region, read as the primary tag that articles get. */
export const language = z
  .string()
  .regex(/^[a-z]{2,3}([-_][a-z0-9]+)*$/i, {
    error: ({ input }) => `expected a language tag such as en, not "${input}"`,
  })
  .transform((tag) => canonicalTag(tag.toLowerCase().replace(/[-_].*/, '')));
