export { type ComparedArticle, type ComparerOptions, sideOf, type VectorOf } from './article.ts';
export { type Compared, Comparer } from './comparer.ts';
export { fitClaims } from './fit.ts';
export type { LabelledCase } from './labels.ts';
export { isMissingFrom } from './missing.ts';
export { type ClaimParameters, claimParametersSchema } from './parameters.ts';
