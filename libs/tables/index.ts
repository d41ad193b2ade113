export { columnKey, matchColumns } from './columns.ts';
export { findHeader, type Header } from './header.ts';
export { type Line, splitLines } from './lines.ts';
export { type TableRow, tableRows } from './rows.ts';
