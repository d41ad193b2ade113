export { watchFeeds } from './feeds-down.ts';
export { createSummarizerStage, type SummarizerOptions } from './stage.ts';
