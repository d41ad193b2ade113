export type { Subjects } from './about.ts';
export { comparedArticle } from './claims.ts';
export { storyAfter } from './draft.ts';
export { feedLabelsOf } from './labels.ts';
export type { Revision } from './publish.ts';
export { Reviser, type ReviserOptions, type Stamp } from './reviser.ts';
export { type StoryOfOptions, storyOf } from './story-of.ts';
