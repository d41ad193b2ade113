import fc from 'fast-check';
import { expect, it } from 'vitest';
import { forDisplay } from './index.ts';

it.each([
  ['ESC, BEL and NUL', 'a\u001b[31mb\u0007\u0000c\u009bd', 'a [31mb c d'],
  ['a line break, which would end a direction early', 'a\r\n\u2029b', 'a b'],
  ['half a character', 'a\ud83d', 'a '],
  ['an override', 'invoice \u202efdp.exe\u202c', 'invoice \u202bfdp.exe\u202c'],
  ['an override that is never ended', 'Ferry \u202esinks', 'Ferry \u202bsinks\u202c'],
  ['nested directions that are never ended', '\u2067a\u202ab', '\u2067a\u202ab\u202c\u2069'],
  ['the end of a direction that it did not begin', 'a\u2069\u202cb', 'ab'],
])('disarms %s', (_, text, shown) => {
  expect(forDisplay(text)).toBe(shown);
});

it.each([
  '\u202bBBC: غرق عبارة قبالة فيسنا\u202c',
  'מעבורת \u2066Vesna II\u2069 טבעה\u200f!',
  'کشتی\u200cها غرق شدند\u061c',
  '👩\u200d🚒 Ferry crew honoured',
])('leaves honest text as it is: %s', (text) => {
  expect(forDisplay(text)).toBe(text);
});

it('keeps every letter, ends every direction, and changes nothing a second time', () => {
  const unit = fc.constantFrom(...'aغ\n\u001b\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069');
  const letters = (text: string) => text.replace(/\P{L}/gu, '');
  const property = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
    const shown = forDisplay(text);
    expect([letters(shown), forDisplay(shown)]).toEqual([letters(text), shown]);
    let controls = shown.replace(/[\p{L} ]/gu, '');
    for (const _ of shown) controls = controls.replace(/[\u202a\u202b]\u202c|[\u2066-\u2068]\u2069/, '');
    expect(controls).toBe('');
  });
  fc.assert(property);
});
