export type { Arrival } from './follower.ts';
export { isAhead } from './marks.ts';
export { mergesOf } from './merges.ts';
export { ReadModel } from './read-model.ts';
