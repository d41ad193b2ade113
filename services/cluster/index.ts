export { createClusterStage } from './stage.ts';
