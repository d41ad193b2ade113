export { type Mistake, type Score, type Scores, scoreGrouping } from './scores.ts';
export { type StoryReport, type Titled, tryStories, withVectors } from './trial.ts';
