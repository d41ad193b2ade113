export { type FeedsDown, watchFeeds } from './feeds-down.ts';
export { summarizerSettings } from './settings.ts';
export { createSummarizerStage, type SummarizerOptions } from './stage.ts';
