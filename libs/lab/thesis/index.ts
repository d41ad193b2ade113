export { createMethod, needsEncoder } from './method.ts';
export { allMethodNames, type MethodSettings, methodName, methodNamed, methodSettings } from './settings.ts';
export type { WordVectors } from './terms.ts';
