export { fitStories } from './fit.ts';
export type { Study } from './pairs.ts';
export { labelByModel } from './teacher.ts';
