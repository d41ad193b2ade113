export { type DateOptions, type DateOrder, type DateReading, parseDate } from './parse-date.ts';
