export { readArticles } from './read-articles.ts';
export { type ArticleRow, type BadRow, fieldOf, placeOf } from './row.ts';
