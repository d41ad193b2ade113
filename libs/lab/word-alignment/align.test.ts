import { expect, it } from 'vitest';
import { twoLanguages } from '../../../test/support/word-vectors.ts';
import { dot } from '../../vectors/dense/index.ts';
import { alignByLexicon, alignByShape } from './align.ts';
import { heldOutOf, lexiconOf, translationPrecision, without } from './lexicon.ts';
import { procrustes } from './rotation.ts';

const vectors = (text) => text.split(',').map((row) => Float32Array.from(row.trim().split(' '), Number));
const ignore = () => {};
const { english, french, pairs } = twoLanguages();
const lexicon = lexiconOf(pairs, french, english);

it('finds the rotation that scipy.linalg.orthogonal_procrustes finds', () => {
  const sources = vectors('1 0 2, 0 1 -1, 3 1 0, -1 2 1, 2 -2 1');
  const targets = vectors('0.3 2.1 1, 1 -0.8 0.2, 1.4 -0.1 2.7, 1.9 1.2 -1.3, -1.6 0.9 2.4');
  const rotation = [
    0.157558, 0.987473, -0.008573, -0.01877, 0.011675, 0.999756, 0.987331, -0.157359, 0.020374,
  ];
  expect(procrustes(sources, targets).to1DArray()).toEqual(rotation.map((value) => expect.closeTo(value, 5)));
});

it("translates words that the dictionary lacks, at the target's scale", async () => {
  const test = heldOutOf(lexicon);
  const fitted = without(lexicon, test);
  expect([test.size, fitted.size]).toEqual([60, 240]);
  const aligned = alignByLexicon(french, english, fitted)(french);
  expect((await translationPrecision(french, english, test, ignore)).at1).toBeLessThan(0.05);
  expect((await translationPrecision(aligned, english, test, ignore)).at1).toBeGreaterThan(0.95);
  const totalLength = (table) => [...table.values()].reduce((sum, one) => sum + Math.sqrt(dot(one, one)), 0);
  expect(totalLength(aligned)).toBeCloseTo(totalLength(english), 2);
});

it('finds the translations with no dictionary, and the same ones each time', async () => {
  const aligned = (await alignByShape(french, english, ignore))(french);
  expect((await translationPrecision(aligned, english, lexicon, ignore)).at1).toBeGreaterThan(0.9);
  expect((await alignByShape(french, english, ignore))(french)).toEqual(aligned);
});

it('counts the best of several translations, and gives a tie no credit', async () => {
  const tableOf = (words, rows) => new Map(vectors(rows).map((vector, at) => [words[at], vector]));
  const target = tableOf('abcdef', '1 0, 9 3, 1 1, 0 1, -1 1, -1 0');
  const aligned = tableOf('wxyz', '1 0, 1 0, 1 0, 0 0');
  const test = new Map(Object.entries({ w: ['f', 'a'], x: ['b'], y: ['f'], z: ['a'] }));
  expect(await translationPrecision(aligned, target, test, ignore)).toEqual({ at1: 0.25, at5: 0.5, at10: 1 });
});

it('makes the same lexicon of pairs in any order, repeated, or without vectors', () => {
  const messy = [['fr1', 'unknown'], ['unknown', 'en1'], ...pairs.toReversed(), ...pairs];
  expect([...lexiconOf(messy, french, english)]).toEqual([...lexicon]);
});
