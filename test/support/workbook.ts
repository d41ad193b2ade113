import { strToU8, zipSync } from 'fflate';

type Cell = string | number | Date;

function cellXml(cell: Cell, place: string): string {
  if (typeof cell === 'string') return `<c r="${place}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`;
  return `<c r="${place}" s="1"><v>${(cell.getTime() - Date.UTC(1899, 11, 30)) / 86_400_000}</v></c>`;
}

function rowsXml(rows: Cell[][]): string {
  const place = (row: number, column: number) => `${String.fromCharCode(65 + column)}${row + 1}`;
  const cells = (row: number) => rows[row]!.map((cell, column) => cellXml(cell, place(row, column)));
  return rows.map((_, row) => `<row r="${row + 1}">${cells(row).join('')}</row>`).join('');
}

/** An .xlsx file. A sheet is its rows of cells, or their XML. */
export function workbook(...sheets: (Cell[][] | string)[]): Buffer {
  const types = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const each = (xml: (n: number) => string) => sheets.map((_, n) => xml(n)).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${types}"><sheets>${each((n) => `<sheet name="S${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="s" Type="${types}/styles" Target="styles.xml"/>
      ${each((n) => `<Relationship Id="r${n}" Type="${types}/worksheet" Target="worksheets/${n}.xml"/>`)}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      sheets.map((sheet, n) => [
        `xl/worksheets/${n}.xml`,
        `<worksheet><sheetData>${typeof sheet === 'string' ? sheet : rowsXml(sheet)}</sheetData></worksheet>`,
      ]),
    ),
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))),
  );
}
