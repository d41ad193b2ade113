export type { DateOrder } from './day.ts';
export { type DateOptions, parseDate } from './parse-date.ts';
export { usualOrder, type Writer } from './writer.ts';
