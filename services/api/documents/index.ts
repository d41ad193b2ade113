export { atomFeed } from './atom.ts';
export { CSV_HEADER, csvPreface, csvRows } from './csv.ts';
export { markdownOf, markdownPreface } from './markdown.ts';
export { type Audience, linkTo, titleFor } from './outline.ts';
export { type Listed, prefaceOf } from './preface.ts';
