export { createIngestStage } from './stage.ts';
