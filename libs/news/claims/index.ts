export { isMissingFrom } from './absence.ts';
export { type ComparedArticle, type ComparerOptions, NO_DOUBT, sideOf, type VectorOf } from './article.ts';
export { KNOWN_LANGUAGES } from './census.ts';
export { type Compared, Comparer } from './comparer.ts';
export { fitClaims, type LabelledGroup } from './fit.ts';
export { fitLogistic } from './logistic.ts';
export { type ClaimParameters, claimParametersSchema } from './parameters.ts';
