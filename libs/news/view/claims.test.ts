import { expect, it } from 'vitest';
import { claimsOf } from './claims.ts';
import { languageName } from './wording.ts';

const read = (headlines: number, teasers: number, fullTexts: number) => ({ headlines, teasers, fullTexts });
const basis = { en: read(9, 0, 0), es: read(1, 0, 1), zh: read(1, 1, 0), fr: read(0, 0, 3) };

function shown(more: object, reader = 'en') {
  const evidence = [{ text: 'Le certificat avait expiré.', lang: 'fr', articleId: 'f' }];
  const claim = {
    id: 'c',
    status: 'only',
    languages: ['fr'],
    absentFrom: ['en', 'es', 'zh'],
    evidence,
    ...more,
  };
  const story = { claims: [claim], comparison: { shared: [], only: {} }, languages: Object.keys(basis) };
  return claimsOf(story, reader, [reader], languageName)[0]!;
}

it("says what an absence rests on, for the reader's language apart", () => {
  expect(shown({ basis }).notes).toEqual([
    'not in English (9 headlines)',
    'not in Spanish, Chinese (1 full text, 1 teaser, 2 headlines)',
  ]);
});

it('shows a claim that was stored without a basis', () => {
  expect(shown({}).notes).toEqual(['not in English, Spanish, Chinese']);
});

it('shows no `only` to a reader whose language was not checked', () => {
  expect(['en', 'es'].map((reader) => shown({ absentFrom: ['es'] }, reader).status)).toEqual([
    'unsure',
    'only',
  ]);
});
