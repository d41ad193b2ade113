export { baselines } from './baselines.ts';
export { type Mistake, worstMergers, worstSplits } from './errors.ts';
export { type Placed, type Score, type Scores, scoreGrouping } from './scores.ts';
