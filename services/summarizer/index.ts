export { watchFeeds } from './feeds-down.ts';
export { summarizerSettings } from './settings.ts';
export { createSummarizerStage } from './stage.ts';
