export { Alarm } from './alarm.ts';
export { taskMetrics } from './metrics.ts';
export { type Commit, OpenTask, type TaskOptions, TICK_INTERVAL } from './open-task.ts';
export { batchSizeOf, decode, encode, type Output, type RawRecord } from './records.ts';
export { Patience, type Safeguards, type Watch } from './safeguards.ts';
