export { Corpus, type Task } from './corpus.ts';
export { References } from './references.ts';
export {
  entrantKey,
  type Gain,
  gainsOf,
  type Rank,
  ranksOf,
  type Score,
  scoresOf,
  type Trial,
} from './results.ts';
export { runTrials } from './run.ts';
export { parseSetup, type Setup } from './setups.ts';
export { type SystemSummary, scoreSystems } from './systems.ts';
