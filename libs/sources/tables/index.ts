export { columnKey, findHeader, matchColumns } from './header.ts';
export { parseLenientJson } from './lenient-json.ts';
export { splitLines } from './lines.ts';
export { type Header, tableRows } from './rows.ts';
export { isZip, readSheets, sheetRows, sheetTooLarge } from './spreadsheet.ts';
