export { fitStories } from './fit.ts';
export { labelByModel } from './teacher.ts';
