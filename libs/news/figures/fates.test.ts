import { expect, it } from 'vitest';
import { numbersIn } from '../../language/numbers/index.ts';
import { fatesOf } from './fates.ts';

it.each([
  ['버스 추락으로 17명 사망·26명 부상', 'ko'],
  ['バス転落で17人死亡・26人けが', 'ja'],
  ['Bus crash: 17 dead/26 injured', 'en'],
])('tells the dead from the injured where only a mark parts them: %s', (text, lang) => {
  const counts = numbersIn(text, lang);
  const fates = fatesOf(text, counts);
  expect(counts.map((count) => [count.value, fates.get(count)])).toEqual([
    [17, 'dead'],
    [26, 'injured'],
  ]);
});
