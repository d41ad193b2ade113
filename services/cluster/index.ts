export { clusterSettings } from './settings.ts';
export { createClusterStage } from './stage.ts';
