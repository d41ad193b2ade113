export { Corpus, type Task } from './corpus.ts';
export { type Plan, type PlanOptions, planOf } from './plan.ts';
export { References } from './references.ts';
export {
  entrantKey,
  type Gain,
  gainsOf,
  type Rank,
  ranksOf,
  type Score,
  type SystemSummary,
  scoreSystems,
  scoresOf,
} from './results.ts';
export { tryMethods } from './run.ts';
