import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { DecodeStream } from 'encoding-sniffer';
import { codeOf, Failure, messageOf } from '../../platform/errors/index.ts';
import { splitLines } from '../../sources/tables/index.ts';

/** Room for a word and some 50,000 numbers. A file without line ends is refused before it fills the memory. */
const LONGEST_LINE = 1_000_000;

function openText(path: string): AsyncIterable<string> {
  const text = new DecodeStream({ defaultEncoding: 'utf-8', maxBytes: 4 });
  const unzip = /\.gz$/i.test(path) ? [createGunzip()] : [];
  // The pipeline destroys its last stream with any error, which the reader then meets.
  pipeline([createReadStream(path), ...unzip, text], () => {});
  return text;
}

/** The lines of a text file, gzipped if its name says so, that hold more than white space. */
export async function* readLines(path: string): AsyncGenerator<{ text: string; where: string }> {
  try {
    for await (const { line, text } of splitLines(openText(path), LONGEST_LINE)) {
      const where = `${path}:${line}`;
      if (text === undefined)
        throw new Failure(`${where}: the line is too long, at over ${LONGEST_LINE} bytes`);
      if (text.trim()) yield { text, where };
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cause = codeOf(error) === 'ENOENT' ? 'no such file' : messageOf(error);
    throw new Failure(`cannot read ${path}: ${cause}`, { cause: error });
  }
}
