import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Desk } from './fixtures/desk.ts';
import { article, REPORTS } from './fixtures/news.ts';
import { contentsOf, readArticle, unpackContents } from './reading.ts';

describe('a reading', () => {
  it('keeps the terms and marks of any text', () => {
    const word = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('Oslo', 'Norway', 'Ada Halvorsen', '41 people', 'ha '.repeat(300)),
    );
    const passage = fc.array(word, { maxLength: 8 }).map((words) => `A ${words.join(' ')}`.slice(0, 1000));
    fc.assert(
      fc.property(passage, passage, (title, text) => {
        const reading = readArticle(article('a', title, 0, { text }));
        expect(unpackContents(reading)).toEqual(contentsOf(title, text, 'en'));
      }),
      { numRuns: 50 },
    );
  });

  it('stands in for the words, unless it is of another version', () => {
    const groupsWith = (version: number) => {
      const desk = new Desk();
      const ferry = article('a', REPORTS.ferry[0]);
      const reading = readArticle(ferry);
      desk.add(ferry);
      desk.clusterer.add(article('b', REPORTS.bank[0]), undefined, {
        ...reading,
        version: reading.version + version,
      });
      return desk.groups();
    };
    expect(groupsWith(0)).toEqual([['a', 'b']]);
    expect(groupsWith(1)).toEqual([['a'], ['b']]);
  });
});
