import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { describeWithModel } from '../../../test/support/model.ts';
import { loadCompiled } from './compiled.ts';
import { REFERENCE } from './fixtures/reference.ts';
import { cacheFolder, DEFAULT_MODEL } from './model.ts';
import { type Piece, tokenize, type Vocabulary } from './tokenizer.ts';

const { maxTokens, files } = DEFAULT_MODEL;

const ODDITIES = [
  ' ',
  '  ',
  '\n',
  '\t',
  '\u00a0',
  '\u200b',
  '\u200f',
  '\ufeff',
  '\x01',
  '～',
  'ﬁ',
  '½',
  'e\u0301',
  '´',
];

describeWithModel('tokenize', () => {
  let vocabulary: Vocabulary;
  beforeAll(async () => {
    ({ vocabulary } = await loadCompiled(DEFAULT_MODEL, cacheFolder()));
  });

  it.each(REFERENCE)('gives the token ids of sentence-transformers in $lang', ({ text, ids }) => {
    expect(tokenize(vocabulary, text, maxTokens)).toEqual(ids);
  });

  it('agrees with @huggingface/tokenizers on any mix of pieces, scripts and spaces', () => {
    const definition = JSON.parse(readFileSync(join(cacheFolder(), files.tokenizer.name), 'utf8'));
    const theirs = new Tokenizer(definition, {});
    const pieces: Piece[] = definition.model.vocab;
    const part = fc.oneof(
      { weight: 5, arbitrary: fc.integer({ min: 4, max: 250_000 }).map((id) => pieces[id]![0]) },
      fc.constantFrom(...ODDITIES),
      fc.string({ unit: 'grapheme', maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(part, { maxLength: 150, size: 'max' }), (parts) => {
        // U+0085 is white space to us and to the Rust library that the model was trained with, but not to this one.
        const text = parts.join('').replaceAll('\x85', ' ');
        const { ids } = theirs.encode(text);
        const cut = [...ids.slice(0, -1).slice(0, maxTokens - 1), ids.at(-1)];
        expect(tokenize(vocabulary, text, maxTokens)).toEqual(cut);
      }),
      { numRuns: 500 },
    );
  });

  it('reads the name of a special token as text', () => {
    const inner = tokenize(vocabulary, 'a <s>b</s> <pad> <mask>', maxTokens).slice(1, -1);
    expect(inner.filter((id) => id < 4 || id === 250_001)).toEqual([]);
  });

  it('cuts a huge word to what the model reads', () => {
    expect(tokenize(vocabulary, '新闻'.repeat(100_000), maxTokens)).toHaveLength(maxTokens);
  });
});
