export { createMethod, needsEncoder } from './method.ts';
export { type MethodSettings, methodSettings } from './settings.ts';
export type { WordVectors } from './terms.ts';
