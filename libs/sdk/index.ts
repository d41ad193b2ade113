/** All that `import ... from 'crosswire'` gives. Each name here is a promise: see docs/library.md. */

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
export { Failure } from '../platform/errors/index.ts';
export { compare, summarize } from './stories.ts';
export type { Article, CompareOptions, SummarizeOptions } from './types.ts';
