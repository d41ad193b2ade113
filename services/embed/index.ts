export { createEmbedStage, type EmbedOptions } from './stage.ts';
