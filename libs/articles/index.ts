export { completeArticle, refusalOf } from './complete.ts';
export { encodeArticles, leadOf } from './vectors.ts';
