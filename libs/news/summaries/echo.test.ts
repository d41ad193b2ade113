import { expect, it } from 'vitest';
import { Appraisal, byWordsAlone, coverage, type Sentence, sentencesOf } from './index.ts';

const AGROUND = 'A ferry carrying 212 passengers ran aground off Vesna on Tuesday morning.';
const TUGS = 'Two tugs from Port Orlo are expected to reach the ship before dusk.';
const IN_FRENCH = {
  aground: 'Un ferry transportant 212 passagers a échoué mardi matin au large de Vesna.',
  tugs: 'Deux remorqueurs de Port Orlo sont attendus près du navire avant la nuit.',
};

/** Each fact has a direction of its own. */
const knownVector = ({ text }: Sentence) => Float32Array.from(/Orlo/.test(text) ? [0, 1] : [1, 0]);

/** The summary by a judge that gives every further line about an even chance of adding a fact. */
async function summaryBeside(lang: string, ...others: string[]): Promise<string[]> {
  const published = '2030-01-01T00:00:00.000Z';
  const sentences = [
    ...sentencesOf({ id: 'a', title: '', text: `${AGROUND} ${TUGS}`, lang: 'en', published }, 'a'),
    ...others.flatMap((text, at) =>
      sentencesOf({ id: `b${at}`, title: '', text, lang, published }, `b${at}`),
    ),
  ];
  const parameters = byWordsAlone();
  parameters.addition.byMeaning = { weights: {}, bias: 0.1 };
  parameters.opening.byMeaning = { weights: {}, bias: 0, probe: [9, 0] };
  const appraisal = new Appraisal({ sentences, knownVector, parameters });
  const chosen = await coverage({ sentences, lang: 'en', words: 100, knownVector, appraisal });
  return chosen.map(({ text }) => text);
}

it('quotes a doubtful addition if another language reports it too', async () => {
  expect(await summaryBeside('fr', IN_FRENCH.tugs)).toEqual([AGROUND, TUGS]);
});

it('asks for more than one echo among many foreign reports', async () => {
  const many = Array(24).fill(IN_FRENCH.aground);
  expect(await summaryBeside('fr', ...many, IN_FRENCH.tugs)).toEqual([AGROUND]);
  expect(await summaryBeside('fr', ...many, IN_FRENCH.tugs, IN_FRENCH.tugs)).toEqual([AGROUND, TUGS]);
});

it.each([
  ['the other language has only what was told', 'fr', IN_FRENCH.aground],
  ['only its own language repeats it', 'en', 'Port Orlo has sent a pair of tugboats to the stranded vessel.'],
])('leaves it out if %s', async (_, lang, other) => {
  expect(await summaryBeside(lang, other)).toEqual([AGROUND]);
});
