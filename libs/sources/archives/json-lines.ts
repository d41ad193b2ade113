import { messageOf } from '../../platform/errors/index.ts';
import { formatBytes } from '../../platform/settings/index.ts';
import { splitLines } from '../tables/index.ts';
import type { RawRow } from './row.ts';

export async function* jsonLines(chunks: AsyncIterable<string>, mostBytes: number): AsyncGenerator<RawRow> {
  for await (const { line, text } of splitLines(chunks, mostBytes)) {
    // Trimming also drops the byte-order marks of files that were joined.
    const json = text?.trim().replace(/,$/, '');
    if (json === undefined) yield tooLong('line', line, mostBytes);
    else if (!/^(#|\/\/|```|$)/.test(json)) yield jsonRow(json, line);
  }
}

export function tooLong(what: string, line: number, mostBytes: number): RawRow {
  return { line, problem: `the ${what} is longer than ${formatBytes(mostBytes)} (limits.lineSize)` };
}

export function jsonRow(json: string, line: number): RawRow {
  try {
    const value = JSON.parse(json);
    const isObject = value instanceof Object && !Array.isArray(value);
    return isObject
      ? { line, fields: value }
      : { line, problem: 'expected a JSON object with a title or a text' };
  } catch (error) {
    return { line, problem: `not valid JSON: ${messageOf(error)}` };
  }
}
