export { readArticles } from './read-articles.ts';
export { type ArchiveOptions, type ArticleRow, type BadRow, fieldOf, placeOf } from './row.ts';
