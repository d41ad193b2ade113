export { atomFeed } from './atom.ts';
export { CSV_HEADER, csvRows } from './csv.ts';
export { markdownOf } from './markdown.ts';
export { type Audience, linkTo, titleFor } from './outline.ts';
