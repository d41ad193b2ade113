import { describe, expect, it } from 'vitest';
import { numbersIn } from '../../language/numbers/index.ts';
import { agree, differenceOf } from './index.ts';

const amount = (text: string) => numbersIn(text, 'en')[0]!;
const report = (text: string, publisher: string, hour: number) => ({
  ...amount(text),
  publisher,
  time: hour * 3_600_000,
});

describe('agree', () => {
  it.each([
    ['1.2 million', '1,234,000', true],
    ['nearly 2 billion', '1.8 billion', true],
    ['more than 100', '120', true],
    ['about 40', '43', true],
    ['500', '487', true],
    ['7', '7.1', true],
    ['100', '140', false],
    ['10', '11', false],
    ['7.1', '7.3', false],
    ['at least 12', '40', false],
    ['120,000', '150,000', false],
  ])('%s and %s: %s', (a, b, expected) => {
    expect([agree(amount(a), amount(b)), agree(amount(b), amount(a))]).toEqual([expected, expected]);
  });
});

describe('differenceOf', () => {
  it('sees none in rounding', () => {
    expect(differenceOf([report('1,230', 'a', 0), report('about 1,200', 'b', 0)])).toBeUndefined();
  });

  it.each([
    ['a higher count hours later', 'revised', [report('40', 'b', 5), report('12', 'a', 0)]],
    ['a publisher that lowers its own count', 'revised', [report('40', 'a', 0), report('12', 'a', 0.2)]],
    ['two counts at about one time', 'disputed', [report('12', 'a', 0), report('40', 'b', 0.2)]],
    ['a lower count from another publisher', 'disputed', [report('40', 'a', 0), report('12', 'b', 5)]],
    [
      'a count that is kept up',
      'disputed',
      [report('12', 'a', 0), report('40', 'b', 3), report('12', 'c', 6)],
    ],
  ])('takes %s as %s', (_, kind, reports) => {
    expect(differenceOf(reports)).toMatchObject({ kind, values: { length: 2 } });
  });
});
