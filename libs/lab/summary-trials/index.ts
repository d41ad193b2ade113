export { Corpus, type Task } from './corpus.ts';
export { type Plan, type PlanOptions, planOf } from './plan.ts';
export {
  entrantKey,
  type Gain,
  gainsOf,
  type Rank,
  References,
  ranksOf,
  type Score,
  type SystemSummary,
  scoreSystems,
  scoresOf,
} from './results.ts';
export { tryMethods } from './run.ts';
