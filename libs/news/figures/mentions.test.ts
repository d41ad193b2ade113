import { expect, it } from 'vitest';
import { mentionsIn } from './mentions.ts';

it.each([
  ['en', 'The blast killed 12 and injured 40.', ['dead', 'injured']],
  ['en', 'The coast guard says that 12 people died and 187 were rescued.', ['dead', 'rescued']],
  ['en', 'The death toll from the floods has risen to 45.', ['dead']],
  ['en', 'Police held 30 people before the deadline.', [undefined]],
  ['fr', 'Le naufrage a fait 12 morts, 40 blessés et 3 disparus.', ['dead', 'injured', 'missing']],
  ['ar', 'مقتل 12 شخصاً وإصابة 40 آخرين', ['dead', 'injured']],
  ['zh', '火灾造成12人死亡、40人受伤', ['dead', 'injured']],
  ['ru', 'Погибли 12 человек, ранены 40.', ['dead', 'injured']],
])('tells what became of those counted (%s: %s)', (lang, text, fates) => {
  expect(mentionsIn(text, lang).map(({ fate }) => fate)).toEqual(fates);
});

it('gives every figure the same number in its context, and leaves out dates', () => {
  const contexts = mentionsIn('On 3 May 2024 police arrested 1,200 protesters in the old town.', 'en');
  expect(contexts).toMatchObject([{ value: 1200, context: 'police arrested 20 protesters in the' }]);
});
