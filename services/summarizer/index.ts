export { watchFeeds } from './feeds-down.ts';
export { watchNames } from './names.ts';
export { createSummarizerStage, type SummarizerOptions } from './stage.ts';
