export { completeArticle } from './complete.ts';
export { encodeArticles, leadOf } from './vectors.ts';
