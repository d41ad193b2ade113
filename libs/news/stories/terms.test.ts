import { describe, expect, it } from 'vitest';
import { keyOf } from './sparse.ts';
import { countTerms, type TermView } from './terms.ts';

function shared(view: TermView, [a, langA]: string[], [b, langB]: string[]): number {
  const theirs = countTerms(b, '', langB)[view].map(keyOf);
  return countTerms(a, '', langA)[view].filter((entry) => theirs.includes(keyOf(entry))).length;
}

describe('terms', () => {
  it.each([
    ['Стокгольм', 'ru'],
    ['ستوكهولم', 'ar'],
    ['ストックホルム', 'ja'],
    ['스톡홀름', 'ko'],
    ['स्टॉकहोम', 'hi'],
  ])('hear Stockholm, and not Budapest, in %s', (name, lang) => {
    expect(shared('names', ['Stockholm', 'en'], [name, lang])).toBeGreaterThan(0);
    expect(shared('names', ['Budapest', 'en'], [name, lang])).toBe(0);
  });

  it('read numbers in any digits', () => {
    expect(shared('numbers', ['41 rescued', 'en'], ['إنقاذ ٤١', 'ar'])).toBe(1);
    expect(shared('numbers', ['12th package', 'en'], ['13th package', 'en'])).toBe(0);
  });

  it('see through simplified and traditional characters', () => {
    expect(shared('grams', ['国际', 'zh'], ['國際', 'zh'])).toBe(1);
  });
});
