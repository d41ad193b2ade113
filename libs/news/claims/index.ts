export { isMissingFrom, KNOWN_LANGUAGES } from './absence.ts';
export { type ComparedArticle, type ComparerOptions, sideOf, type VectorOf } from './article.ts';
export { type Compared, Comparer } from './comparer.ts';
export { fitClaims, type LabelledCase } from './fit.ts';
export { type ClaimParameters, claimParametersSchema } from './parameters.ts';
