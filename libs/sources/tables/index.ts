export { columnKey, matchColumns } from './columns.ts';
export { findHeader, type Header } from './header.ts';
export { splitLines } from './lines.ts';
export { tableRows } from './rows.ts';
