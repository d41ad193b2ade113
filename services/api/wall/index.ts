export { addWallMetrics } from './metrics.ts';
