export { MOST_ROWS as MOST_OPEN_ARTICLES } from './chains.ts';
export { Earlier } from './earlier.ts';
export { type Bounds, OpenStories, type Window } from './open-stories.ts';
export { mostDispensable, SAMPLE_SIZE } from './samples.ts';
export { Story } from './story.ts';
