export { type DateOptions, parseDate } from './parse-date.ts';
export { type DateOrder, usualOrder, type Writer } from './writer.ts';
