export type { ComparedArticle, ComparerOptions, VectorOf } from './article.ts';
export { type Compared, Comparer } from './comparer.ts';
export { type ClaimParameters, claimParametersSchema } from './matcher.ts';
