export { coverage } from './coverage.ts';
export { fillerChance } from './filler.ts';
export { chooseLanguage } from './language.ts';
export type { Sentence, SummaryMethod, SummaryRequest } from './method.ts';
export { type SummaryParameters, summaryParametersSchema } from './parameters.ts';
export { quotablePositions } from './quotable.ts';
export { MOST_SENTENCES, sentencesOf } from './sentences.ts';
export { chooseTitle } from './title.ts';
export { STRESSED_SENTENCES } from './weights.ts';
