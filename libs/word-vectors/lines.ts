import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { codeOf, Failure, messageOf } from '../errors/index.ts';

/** Room for a word and some 50,000 numbers. A file without line ends is refused before it fills the memory. */
const LONGEST_LINE = 1_000_000;

function open(path: string): Readable {
  const file = createReadStream(path);
  // The pipeline destroys its last stream with any error, which the reader then meets.
  return /\.gz$/i.test(path) ? pipeline(file, createGunzip(), () => {}) : file;
}

/** The lines of a UTF-8 file, gzipped if its name says so, that hold more than white space. */
export async function* readLines(path: string): AsyncGenerator<{ text: string; where: string }> {
  const decoder = new TextDecoder();
  let rest = '';
  let number = 0;
  function* numbered(lines: string[]) {
    for (const text of lines) {
      number++;
      if (text.trim()) yield { text, where: `${path}:${number}` };
    }
  }
  try {
    for await (const chunk of open(path)) {
      // A carriage return at the very end may be the first half of a line end.
      const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r\n|\n|\r(?!$)/);
      rest = lines.pop() ?? '';
      yield* numbered(lines);
      if (rest.length > LONGEST_LINE)
        throw new Error(`line ${number + 1} is over ${LONGEST_LINE} characters long`);
    }
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'no such file' : messageOf(error);
    throw new Failure(`cannot read ${path}: ${cause}`, { cause: error });
  }
  yield* numbered([rest.trimEnd()]);
}
