export { type DateOptions, type DateOrder, parseDate } from './parse-date.ts';
