export { Cache } from './cache.ts';
export { inputsOf, type StageContext, type Surroundings, taskCountOf } from './context.ts';
export { kafkaMetrics } from './metrics.ts';
export { TaskLoop } from './task-loop.ts';
