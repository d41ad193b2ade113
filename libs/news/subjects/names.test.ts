import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plainSpelling } from '../../language/names/index.ts';
import { Names } from './names.ts';
import { shippedNames } from './table.ts';

const names = new Names();
const found = (text: string, lang: string, among = names) => among.find(text, lang).map(({ id }) => id);

describe('the table', () => {
  it('gives no id and no spelling to two', () => {
    const ids = shippedNames().map(({ id }) => id);
    const spellings = shippedNames().flatMap(({ spellings }) => [...new Set(spellings.map(plainSpelling))]);
    for (const list of [ids, spellings])
      expect(list.filter((one, at) => list.indexOf(one) !== at)).toEqual([]);
  });

  it.each([
    ['ru', 'Письмо Зеленскому вернули', 'volodymyr-zelenskyy'],
    ['pl', 'List do Zełenskiego wrócił', 'volodymyr-zelenskyy'],
    ['ar', 'رسالة لنتنياهو', 'benjamin-netanyahu'],
    ['ar', 'رسالة للأمم المتحدة', 'united-nations'],
    ['he', 'מכתב לחמאס', 'hamas'],
    ['ko', '푸틴에게 보낸 편지', 'vladimir-putin'],
    ['zh', '致习近平的信', 'xi-jinping'],
    ['ja', 'トヨタ自動車への手紙', 'toyota'],
    ['en', 'A letter to the G7', 'g7'],
  ])('finds a name as %s inflects it: %s', (lang, text, id) => {
    expect(found(text, lang)).toEqual([id]);
  });

  it('takes no word for a name that only its capitals tell apart', () => {
    expect(found('Who ate the apple of the first XI? Un homme', 'en')).toEqual([]);
  });
});

describe('a typed name', () => {
  it.each([
    'Zelensky',
    'zelenskyy',
    'Зеленский',
    'زيلينسكي',
    '젤렌스키',
    'Volodimir Zelenski',
    'volodymyr-zelenskyy',
  ])('is one entity: %s', (typed) => expect(names.idsOf(typed)[0]).toBe('volodymyr-zelenskyy'));

  it('is not one that sounds like it, nor is a word one', () => {
    expect(names.idsOf('Zielinski')).not.toContain('volodymyr-zelenskyy');
    expect(names.idsOf('cook')).not.toContain('tim-cook');
    expect(names.idsOf('Cook')).toContain('tim-cook');
    expect(names.idsOf('?!')).toEqual([]);
  });

  it('has one id by its sound in any alphabet, though no list has it', () => {
    const ids = ['Marta Brenovik', 'Марта Бреновик', 'مارتا برينوفيك', 'マルタ・ブレノビク'].map(
      (typed) => names.idsOf(typed)[0],
    );
    expect(new Set(ids).size).toBe(1);
    expect(names.idsOf('Marko Brenovik')[0]).not.toBe(ids[0]);
  });

  it('always gives ids that fit in an address, and that give themselves', () => {
    const property = fc.property(fc.string({ unit: 'grapheme' }), (typed) => {
      for (const id of names.idsOf(typed)) {
        expect(id).toMatch(/^[~a-z\d-]+$/);
        expect(names.idsOf(id)[0]).toBe(id);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('a correction', () => {
  it('adds a spelling and bars another', () => {
    const corrected = new Names([
      { id: 'nato', name: 'NATO', spellings: ['Атлантический союз'], not: ['Nato Street'] },
    ]);
    expect(found('Атлантического союза', 'ru', corrected)).toEqual(['nato']);
    expect(found('Nato Street and NATO', 'en', corrected)).toEqual(['', 'nato']);
  });

  it('makes no name of the word that a company ends in', () => {
    const corrected = new Names([{ id: 'orlo-energy', name: 'Orlo Energy', spellings: [], not: [] }]);
    expect(corrected.idsOf('energy')).not.toContain('orlo-energy');
  });

  it('makes two one, and still finds what closed under the former id', () => {
    const corrected = new Names([{ id: 'hamas', name: 'Hamas', spellings: ['Al-Qassam Brigades'], not: [] }]);
    expect(found('بيان كتائب القسام', 'ar', corrected)).toEqual(['hamas']);
    expect(corrected.idsOf('Hamas')).toContain('al-qassam-brigades');
  });
});
