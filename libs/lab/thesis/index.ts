export { createMethod, needsEncoder } from './method.ts';
export { allMethodNames, methodName, methodNamed } from './names.ts';
export { type MethodSettings, methodSettings } from './settings.ts';
export type { WordVectors } from './terms.ts';
