export { Appraisal } from './appraisal.ts';
export { coverage } from './coverage.ts';
export { fillerChance, fillerEvidence } from './filler.ts';
export { chooseLanguage } from './language.ts';
export type { SummaryMethod, SummaryRequest } from './method.ts';
export {
  byWordsAlone,
  type Evidence,
  type Judge,
  judgesByMeaning,
  type Scorer,
  type SummaryParameters,
  summaryParametersSchema,
} from './parameters.ts';
export { quotablePositions } from './quotable.ts';
export type { Sentence } from './sentence.ts';
export { MOST_SENTENCES, STRESSED_SENTENCES, sentencesOf } from './sentences.ts';
export { pairEvidence, type Report, reportOf, STRAY_ODDS, StrayJudge } from './strays.ts';
export { chooseTitle } from './title.ts';
