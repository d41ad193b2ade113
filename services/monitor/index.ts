export { removeStories } from './forget.ts';
export { openMethod } from './method.ts';
export { folderSize } from './metrics.ts';
export { type Monitor, openMonitor } from './monitor.ts';
export { loadParameters } from './parameters.ts';
export { createStages, startOffline } from './stages.ts';
export { checkWith, translatorOf } from './translation.ts';
