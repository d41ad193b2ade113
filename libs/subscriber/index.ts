/** What `import type { ... } from 'crosswire'` gives: the records of the public topics. */
import type { z } from 'zod';
import type { articleSchema } from '../events/index.ts';

export type {
  Alert,
  AlertEvent,
  Claim,
  DeadLetter,
  Figure,
  Quote,
  Story,
  StoryEvent,
} from '../events/index.ts';

/** What a producer may write to `articles`. */
export type Article = z.input<typeof articleSchema>;
