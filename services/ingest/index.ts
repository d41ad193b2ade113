export { createParsers } from './parsers.ts';
export { createIngestStage } from './stage.ts';
