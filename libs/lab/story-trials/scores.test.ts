import { describe, expect, it } from 'vitest';
import { scoreGrouping } from './index.ts';
import { worstMistakes } from './scores.ts';

/** Each article is its language, its true story and the story found. */
const placed = ['en A 1', 'en A 1', 'fr A 1', 'fr A 2', 'fr B 2', 'en C 3'].map((row) => {
  const [lang, label, story] = row.split(' ');
  return { lang, label, story };
});

describe('scores of a grouping', () => {
  it('are those worked out on paper', () => {
    const { bCubed, withinLanguages, acrossLanguages, byLanguagePair } = scoreGrouping(placed);
    expect(bCubed.precision).toBeCloseTo((3 + 1 / 2 + 1 / 2 + 1) / 6);
    expect(bCubed.recall).toBeCloseTo((3 * (3 / 4) + 1 / 4 + 1 + 1) / 6);
    expect(withinLanguages).toEqual({ precision: 0.5, recall: 0.5, f1: 0.5, pairs: 2 });
    expect(acrossLanguages).toEqual({ precision: 1, recall: 0.5, f1: 2 / 3, pairs: 4 });
    expect(Object.keys(byLanguagePair)).toEqual(['en-en', 'en-fr', 'fr-fr']);
  });

  it('are zero, not undefined, where there are no pairs', () => {
    expect(scoreGrouping(placed.slice(0, 1)).acrossLanguages).toEqual({
      precision: 0,
      recall: 0,
      f1: 0,
      pairs: 0,
    });
  });

  it('come with the worst mistakes', () => {
    expect(worstMistakes(placed, 'label', 'story', 5)).toEqual([
      { pairs: 3, parts: [placed.slice(0, 3), [placed[3]]] },
    ]);
    expect(worstMistakes(placed, 'story', 'label', 5)).toEqual([
      { pairs: 1, parts: [[placed[3]], [placed[4]]] },
    ]);
  });
});
