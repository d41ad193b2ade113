export type { Sentence, SummaryMethod, SummaryRequest } from './method.ts';
