export { type DateOptions, type DateOrder, parseDate } from './parse-date.ts';
export { usualOrder, type Writer } from './writer.ts';
