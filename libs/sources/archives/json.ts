import { messageOf } from '../../platform/errors/index.ts';
import { formatBytes } from '../../platform/settings/index.ts';
import { parseLenientJson, splitLines } from '../tables/index.ts';
import type { RawRow } from './row.ts';

export async function* jsonLines(chunks: AsyncIterable<string>, mostBytes: number): AsyncGenerator<RawRow> {
  for await (const { line, text } of splitLines(chunks, mostBytes)) {
    // Trimming also drops the byte-order marks of files that were joined.
    const json = text?.trim().replace(/,$/, '');
    if (json === undefined) yield tooLong('line', line, mostBytes);
    else if (!/^(#|\/\/|```|$)/.test(json)) yield jsonRow(json, line);
  }
}

function tooLong(what: string, line: number, mostBytes: number): RawRow {
  return { line, problem: `the ${what} is longer than ${formatBytes(mostBytes)} (limits.lineSize)` };
}

function jsonRow(json: string, line: number): RawRow {
  try {
    const value = parseLenientJson(json);
    const isObject = value instanceof Object && !Array.isArray(value);
    return isObject
      ? { line, fields: value as Record<string, unknown> }
      : { line, problem: 'expected a JSON object with a title or a text' };
  } catch (error) {
    return { line, problem: `not valid JSON: ${messageOf(error)}` };
  }
}

/** Where the reply of a news API keeps its articles. */
export const LIST_KEY = '"(?:articles|items|data|results|docs|entries|news|records|rows)"\\s*:\\s*';
const BEFORE_LIST = new RegExp(`${LIST_KEY}$`);
const LONGEST_LIST_KEY = 64;

/**
 * The rows of JSON that is not one to a line, without holding more than one: the elements of arrays, and
 * objects that follow each other.
 *
 * @param wrapped Whether the outermost objects only hold the array of rows.
 */
export async function* jsonDocument(
  chunks: AsyncIterable<string>,
  wrapped: boolean,
  mostBytes: number,
): AsyncGenerator<RawRow> {
  const splitter = new Splitter(wrapped, mostBytes);
  for await (const chunk of chunks) yield* splitter.take(chunk);
  yield* splitter.finish();
}

class Splitter {
  readonly #wrapped: boolean;
  readonly #mostBytes: number;
  #line = 1;
  #previous = '';
  #depth = 0;
  /** The depth at which rows begin; undefined in the other parts of a wrapper. */
  #rowDepth: number | undefined;
  #inString = false;
  #inComment = false;
  #escaped = false;
  /** The last characters of the wrapper, which may be the key of its list. */
  #recent = '';
  #row: { line: number; text: string; bytes: number; from: number } | undefined;
  #done: RawRow[] = [];

  constructor(wrapped: boolean, mostBytes: number) {
    this.#wrapped = wrapped;
    this.#mostBytes = mostBytes;
    this.#rowDepth = wrapped ? undefined : 0;
  }

  take(chunk: string): RawRow[] {
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk.charAt(at);
      if (this.#inComment) this.#inComment = character !== '\n' && character !== '\r';
      else if (this.#inString) this.#inText(character);
      else this.#inStructure(character, chunk, at);
      if (this.#rowDepth === undefined) this.#recent = (this.#recent + character).slice(-LONGEST_LIST_KEY);
      if (character === '\r' || (character === '\n' && this.#previous !== '\r')) this.#line++;
      this.#previous = character;
    }
    this.#keep(chunk, chunk.length);
    return this.#done.splice(0);
  }

  finish(): RawRow[] {
    if (this.#depth === 0) this.#endRow('', 0);
    else
      this.#done.push({ line: this.#row?.line ?? this.#line, problem: 'the JSON breaks off before its end' });
    return this.#done;
  }

  /** No string of JSON holds a line break, so a missing quotation mark spoils one line only. */
  #inText(character: string): void {
    if (character === '\n' || (character === '"' && !this.#escaped)) this.#inString = false;
    this.#escaped = character === '\\' && !this.#escaped;
  }

  #inStructure(character: string, chunk: string, at: number): void {
    this.#inComment = !this.#row && '#/`'.includes(character);
    if (this.#inComment || character.trim() === '') return;
    const closes = character === '}' || character === ']';
    if (character === '[' && this.#opensList()) this.#rowDepth = this.#depth + 1;
    else if (this.#depth === this.#rowDepth) {
      if (character === ',' || character === '{' || closes) this.#endRow(chunk, at);
      if (closes) this.#rowDepth = this.#wrapped ? undefined : 0;
      else if (character !== ',') this.#row ??= { line: this.#line, text: '', bytes: 0, from: at };
    }
    if (character === '"') this.#inString = true;
    else if (character === '{' || character === '[') this.#depth++;
    else if (closes && this.#depth > 0 && --this.#depth === this.#rowDepth) this.#endRow(chunk, at + 1);
  }

  #opensList(): boolean {
    if (this.#wrapped) return this.#rowDepth === undefined && BEFORE_LIST.test(this.#recent);
    return this.#depth === 0 && !this.#row;
  }

  #keep(chunk: string, end: number): void {
    const row = this.#row;
    if (!row || row.bytes > this.#mostBytes) return;
    const part = chunk.slice(row.from, end);
    row.from = 0;
    row.bytes += Buffer.byteLength(part);
    if (row.bytes > this.#mostBytes) this.#done.push(tooLong('row', row.line, this.#mostBytes));
    else row.text += part;
  }

  #endRow(chunk: string, end: number): void {
    this.#keep(chunk, end);
    if (this.#row && this.#row.bytes <= this.#mostBytes)
      this.#done.push(jsonRow(this.#row.text, this.#row.line));
    this.#row = undefined;
  }
}
