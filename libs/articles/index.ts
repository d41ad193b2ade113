export { completeArticle, refusalOf } from './complete.ts';
export { encodeArticles, LEAD_LENGTH, textsToEncode } from './vectors.ts';
