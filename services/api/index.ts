export { type Api, startApi } from './api.ts';
export type { StoryPage } from './shapes.ts';
