export { subjectsOf } from './about.ts';
export { bestFirst, type ClaimView, type Column } from './claims.ts';
export { rankOf } from './rank.ts';
export { type Checked, forReader, type StoryView, type ViewOptions, viewOf, webAddress } from './story.ts';
export * from './wording.ts';
