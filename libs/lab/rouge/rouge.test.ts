import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bordaRanking, meanScore, ROUGE_METRICS, rouge } from './index.ts';
import { rougeTokens } from './rouge.ts';

describe('tokens', () => {
  it.each([
    ['L’E\u0301tat, déjà 2,5', ['l', 'état', 'déjà', '2', '5']],
    ['भूकंप आया।', ['भूकंप', 'आया']],
    ['زلزال قوي، اليوم', ['زلزال', 'قوي', 'اليوم']],
    ['東京でG7', ['東', '京', 'で', 'g7']],
  ])('keeps the letters of %s', (text, tokens) => {
    expect(rougeTokens(text)).toEqual(tokens);
  });
});

describe('rouge', () => {
  it('counts a word no more often than the reference has it', () => {
    expect(rouge('ROUGE-1', 'the the the cat', ['the dog saw the bird'])).toMatchObject({
      recall: 2 / 5,
      precision: 2 / 4,
    });
  });

  it('pools hits over references, so that a long one counts more', () => {
    const { recall, precision, f1 } = rouge('ROUGE-2', 'a b c', ['a b', 'x a b c y z']);
    expect([recall, precision]).toEqual([3 / 6, 3 / 4]);
    expect(f1).toBeCloseTo(0.6);
  });

  it("unites a reference line's common subsequences with each summary line", () => {
    const { recall, precision } = rouge('ROUGE-L', 'a b f g h\na c h i e', ['a b c d e']);
    expect([recall, precision]).toEqual([4 / 5, 4 / 10]);
  });

  it('minds the order for ROUGE-L', () => {
    expect(rouge('ROUGE-L', 'd c b a', ['a b c d']).recall).toBe(1 / 4);
  });

  it('skips at most four words for ROUGE-SU4', () => {
    expect(rouge('ROUGE-SU4', 'a 1 2 3 4 b', ['a b']).recall).toBe(1);
    expect(rouge('ROUGE-SU4', 'a 1 2 3 4 5 b', ['a b']).recall).toBe(1 / 2);
  });

  it.each(ROUGE_METRICS)('%s is 1 for the reference, 0 for nothing, and in between otherwise', (metric) => {
    const text = fc
      .array(fc.constantFrom('a ', 'b ', 'ž ', 'c\n'), { minLength: 2 })
      .map((all) => all.join(''));
    fc.assert(
      fc.property(text, text, (summary, reference) => {
        expect(rouge(metric, reference, [reference])).toEqual({ recall: 1, precision: 1, f1: 1 });
        expect(rouge(metric, '', [reference])).toEqual({ recall: 0, precision: 0, f1: 0 });
        for (const value of Object.values(rouge(metric, summary, [reference])))
          expect(value).toBeLessThanOrEqual(1);
      }),
    );
  });

  it('averages each part of a score by itself', () => {
    const scores = [
      { recall: 1, precision: 0.5, f1: 0.75 },
      { recall: 0, precision: 0, f1: 0 },
    ];
    expect(meanScore(scores)).toEqual({ recall: 0.5, precision: 0.25, f1: 0.375 });
  });
});

it('gives a Borda point for each rival beaten, and half for a tie', () => {
  const contests = [
    { a: 9, b: 2, c: 1 },
    { a: 0, b: 2, c: 1 },
    { a: 1, b: 1, c: 0 },
  ];
  expect(bordaRanking(contests.map((scores) => new Map(Object.entries(scores))))).toEqual([
    { name: 'b', points: 4.5 },
    { name: 'a', points: 3.5 },
    { name: 'c', points: 1 },
  ]);
});
