import { expect, it } from 'vitest';
import { mentionsIn, valuesConflict } from './index.ts';

it.each([
  ['Ferry sinks, leaving 12 dead', 'Naufrage : 40 morts', true],
  ['Three killed and 20 injured', 'Sept morts et 20 blessés', true],
  ['12 dead and 40 injured', '40 morts et 12 blessés', true],
  ['The bank cuts its rate to 4.5%', 'La banque baisse son taux à 4,25 %', true],
  ['12 dead and 40 injured', 'Douze morts', false],
  ['12 dead', '40 blessés', false],
  ['The toll rose to 40, from 12', 'Le bilan est de 40 morts', false],
  ['A fine of $840 million', "Une amende de 798 millions d'euros", false],
  ['About 1,200 people fled', '1 230 personnes ont fui', false],
  ['A 45-year-old was held on 3 May', 'Un homme de 30 ans arrêté le 4 mai', false],
])('"%s" and "%s": %s', (english, french, expected) => {
  const [a, b] = [mentionsIn(english, 'en'), mentionsIn(french, 'fr')];
  expect([valuesConflict(a, b), valuesConflict(b, a)]).toEqual([expected, expected]);
});
