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
  ['en', 'Three strikes killed 20 people, among them 4 children.', [undefined, 'dead', undefined]],
  ['en', 'One of the vans skidded, killing one and injuring a dozen.', ['dead', 'injured']],
  ['fr', 'Un car se renverse : un mort, et une personne a été blessée', ['dead', 'injured']],
  ['zh', '一起事故致两人死亡', ['dead']],
  ['zh', '已致2死9伤', ['dead', 'injured']],
  ['ru', 'Погибли 12 человек, ранены 40.', ['dead', 'injured']],
])('tells what became of those counted (%s: %s)', (lang, text, fates) => {
  expect(mentionsIn(text, lang).map(({ fate }) => fate)).toEqual(fates);
});

it('leaves out dates and ages', () => {
  const mentions = mentionsIn('On 3 May 2024 police arrested 1,200 protesters and a 45-year-old.', 'en');
  expect(mentions).toMatchObject([{ value: 1200, fate: 'arrested' }]);
});

it.each([
  ['en', 'Crews found 36 Ukrainian drones', 'drones', 'UA'],
  ['en', 'Crews found 36 drones over Ukraine', 'drones', undefined],
  ['fr', 'Quelque 500 soldats polonais', 'soldiers', 'PL'],
  ['ja', '無人機20機を確認', 'drones', undefined],
])('tells what is counted, and whose it is (%s: %s)', (lang, text, thing, whose) => {
  expect(mentionsIn(text, lang)).toMatchObject([{ thing, whose }]);
});
