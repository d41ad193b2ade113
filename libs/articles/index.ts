export { completeArticle, refusalOf } from './complete.ts';
export { isAnotherArticle, type Likeness, likenessOf } from './sameness.ts';
export { encodeArticles, leadOf } from './vectors.ts';
