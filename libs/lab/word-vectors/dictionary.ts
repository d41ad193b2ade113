import { parse } from 'csv-parse/sync';
import { primaryTag } from '../../language/tags/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import { readLines } from './lines.ts';

/** A word and one of its translations, in lower case. */
export type WordPair = readonly [word: string, translation: string];

export interface Dictionary {
  pairs: WordPair[];
  /** Where a line below the first pair holds no pair. */
  badLines: string[];
}

/** Of two that fit as many lines, the earlier wins: a translation may hold a space, but hardly a tab. */
const SEPARATORS = ['\t', ';', '|', ',', '=', ' '];
const SAMPLED_LINES = 200;

function cellsOf(line: string, delimiter: string): string[] {
  const options = { delimiter, relax_quotes: true, skip_records_with_error: true };
  // A quotation mark that opens no cell is a word.
  const [cells = line.split(delimiter)] = line.includes('"') ? parse(line, options) : [];
  return cells.map((cell) => cell.trim().normalize().toLowerCase()).filter(Boolean);
}

function separatorOf(lines: readonly string[]): string {
  const fitting = (separator: string) => lines.filter((line) => cellsOf(line, separator).length > 1).length;
  return SEPARATORS.find((separator) => fitting(separator) * 2 > lines.length) ?? ' ';
}

function namesColumn(cell: string): boolean {
  if (/^(source|target|src|tgt|word|translation)\b/.test(cell)) return true;
  return /^\p{L}+$/u.test(cell) && primaryTag(cell) !== undefined;
}

/** Reads a word and its translation from each line. Further cells, such as a score, are ignored. */
export async function readDictionary(path: string): Promise<Dictionary> {
  const lines: { text: string; where: string }[] = [];
  for await (const line of readLines(path)) {
    if (/[\0\ufffd]/.test(line.text))
      throw new Failure(`${line.where}: this is not UTF-8 text; save it as such`);
    if (/[^\s,;|"]/.test(line.text) && !line.text.startsWith('# ')) lines.push(line);
  }
  const separator = separatorOf(lines.slice(0, SAMPLED_LINES).map(({ text }) => text));
  const rows = lines.map(({ text, where }) => ({ cells: cellsOf(text, separator), where }));
  // What stands above the first pair is a title.
  const first = rows.findIndex(({ cells }) => cells.length > 1);
  const hasHeader = rows[first]?.cells.slice(0, 2).every(namesColumn);
  const dictionary: Dictionary = { pairs: [], badLines: [] };
  for (const { cells, where } of rows.slice(hasHeader ? first + 1 : first)) {
    const [word, translation] = cells;
    if (word && translation) dictionary.pairs.push([word, translation]);
    else dictionary.badLines.push(where);
  }
  if (dictionary.pairs.length === 0) {
    throw new Failure(`${path} holds no word pairs: expected a word and its translation on each line`);
  }
  return dictionary;
}
