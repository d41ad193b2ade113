export type { ComparedArticle, ComparerOptions, VectorOf } from './article.ts';
export { type Compared, Comparer } from './comparer.ts';
export { fitClaims } from './fit.ts';
export type { LabelledCase, LabelledLine } from './labels.ts';
export { type ClaimParameters, claimParametersSchema } from './parameters.ts';
