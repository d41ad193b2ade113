import type { download as transfer } from './download.ts';

export { modelsFolder } from './cache.ts';
export { type ModelFile, sha256Of } from './file.ts';

/** Loaded when it is needed: most starts download nothing, and the HTTP client is slow to load. */
export const download: typeof transfer = async (...given) =>
  (await import('./download.ts')).download(...given);
