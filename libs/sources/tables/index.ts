export { columnKey, findHeader, matchColumns } from './header.ts';
export { splitLines } from './lines.ts';
export { type Header, tableRows } from './rows.ts';
export { isZip, readSheets, sheetRows, sheetTooLarge } from './spreadsheet.ts';
