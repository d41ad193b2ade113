export { coverage } from './coverage.ts';
export { chooseLanguage } from './language.ts';
export type { Sentence, SummaryMethod, SummaryRequest } from './method.ts';
export { sentencesOf } from './sentences.ts';
export { chooseTitle } from './title.ts';
