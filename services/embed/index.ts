export { createEmbedStage } from './stage.ts';
