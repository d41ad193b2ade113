import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { openWordVectors, readDictionary, readVecFile, writeVecFile } from './index.ts';

function file(content, name = 'words.vec') {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, content);
  return path;
}

const VEC = '2 3\nété 1 -0.5 0\n2024 0 0 2.5e-1\n';
const TABLE = new Map([
  ['été', Float32Array.of(1, -0.5, 0)],
  ['2024', Float32Array.of(0, 0, 0.25)],
]);

describe('.vec files', () => {
  it.each([
    ['as word2vec writes them', VEC],
    ["with fastText's trailing spaces", VEC.replaceAll('\n', ' \n')],
    ["without a first line, like GloVe's", VEC.slice(4)],
    ['with tabs, empty lines and CRLF', VEC.replaceAll(' ', '\t').replaceAll('\n', '\r\n\r\n')],
    ['with a byte order mark and no last line end', `\ufeff${VEC.trim()}`],
    ['in UTF-16', Buffer.from(`\ufeff${VEC}`, 'utf16le')],
    ['with decomposed accents', VEC.normalize('NFD')],
  ])('reads them %s', async (_, content) => {
    expect(await readVecFile(file(content), 10)).toEqual(TABLE);
  });

  it('reads gzip, and stops at the limit', async () => {
    expect([...(await readVecFile(file(gzipSync(VEC), 'a.vec.gz'), 1)).keys()]).toEqual(['été']);
  });

  it.each([
    ['2 3\na 1 2 3\nb 1 2\n', /words\.vec:3: expected a word and 3 numbers, found 2/],
    ['2 3\na 1 2 3\nb 1 2 3 4\n', /:3: expected a word and 3 numbers, found 4/],
    ['1 2\na 0,5 1\n', /:2: "0,5" is not a number/],
    ['1 2\na 1e99 1\n', /:2: "1e99" is not a number/],
    ['3 2\na 1 2\n', /has 1 of the 3 words/],
    ['1 2\na \0\0\x7f?\0\0', /binary model/],
    ['', /holds no word vectors/],
    ['x'.repeat(2_000_000), /:1: the line is too long/],
  ])('refuses bad file %#', async (content, message) => {
    await expect(readVecFile(file(content), 10)).rejects.toThrow(message);
  });

  it('reads back what it wrote, and leaves nothing else', async () => {
    const path = join(temporaryFolder(), 'out.vec.gz');
    const value = fc.integer({ min: -99, max: 99 }).map((count) => count / 8);
    const row = fc.tuple(fc.stringMatching(/^[a-zé0-9"#,.]{1,5}$/), fc.tuple(value, value));
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
        const table = new Map(rows.map(([word, values]) => [word, Float32Array.from(values)]));
        await writeVecFile(path, table);
        expect(await readVecFile(path, 100)).toEqual(table);
      }),
      { numRuns: 25 },
    );
    expect(readdirSync(dirname(path))).toEqual(['out.vec.gz']);
  });
});

describe('dictionaries', () => {
  const pairs = [
    ['été', 'summer'],
    ['pont', 'bridge'],
    ['pont', 'deck'],
  ];
  const joined = (separator) => pairs.map((pair) => pair.join(separator)).join('\n');

  it.each([
    ['spaces', joined('  ')],
    ['tabs, under a title and a header', `My words\n\nFrench\tEnglish\n${joined('\t')}`],
    ['semicolons, with empty rows', `source;target\r\n;\r\n${joined(' ; ')}\n;;\n`],
    ['quoted cells and scores', pairs.map(([a, b]) => `"${a}","${b}",0.9`).join('\n')],
    ['capitals and a comment', `# fr to en\n${joined('|').toUpperCase()}`],
  ])('reads one with %s', async (_, content) => {
    expect(await readDictionary(file(content))).toEqual({ pairs, badLines: [] });
  });

  it('names a line that holds no pair, and reads on', async () => {
    const path = file('été\tsummer\nfleuve\npomme de terre\tpotato\n');
    const { pairs: read, badLines } = await readDictionary(path);
    expect(read.map(([word]) => word)).toEqual(['été', 'pomme de terre']);
    expect(badLines).toEqual([`${path}:2`]);
  });

  it('refuses another encoding, which would lose every accented word', async () => {
    await expect(readDictionary(file(Buffer.from(joined(' '), 'latin1')))).rejects.toThrow(/:1: .*not UTF-8/);
  });
});

describe('openWordVectors', () => {
  const open = (wordVectors, { encoder = undefined, warn = () => {} } = {}) =>
    openWordVectors({ wordVectors, vocabulary: 10 }, () => encoder, warn);

  it('looks in the file of each language, and warns once of a language that has none', async () => {
    const warnings = [];
    const lookUp = open({ EN: file('Turkey 1 0\nturkey 0 1\n') }, { warn: (text) => warnings.push(text) });
    expect(await lookUp(['turkey', 'other'], 'en')).toEqual([Float32Array.of(1, 0), undefined]);
    await lookUp(['turkey'], 'fr');
    expect(await lookUp(['turkey'], 'fr')).toEqual([undefined]);
    expect(warnings).toEqual([expect.stringContaining('for fr')]);
  });

  it('refuses a missing file at once, and files of different dimensions', async () => {
    expect(() => open({ en: 'missing.vec' })).toThrow('no such file: missing.vec');
    const lookUp = open({ en: file('a 1 0\n'), fr: file(VEC) });
    await lookUp(['a'], 'en');
    await expect(lookUp(['été'], 'fr')).rejects.toThrow(/has 3 dimensions and .* has 2/);
  });

  it('asks the encoder for each word once', async () => {
    const asked = [];
    const encode = async (words) => {
      asked.push(...words);
      return words.map((word) => Float32Array.of(word.length));
    };
    const lookUp = open({}, { encoder: { encode } });
    await lookUp(['a', 'bb', 'a'], 'en');
    expect(await lookUp(['ccc', 'bb'], 'fr')).toEqual([Float32Array.of(3), Float32Array.of(2)]);
    expect(asked).toEqual(['a', 'bb', 'ccc']);
  });
});
