import { expect, it } from 'vitest';
import { assigned, vectorOfWords } from '../../../test/support/assignments.ts';
import { type CompleteArticle, packVector } from '../../events/index.ts';
import { shippedParameters, subjectsOf } from '../../news/parameters/index.ts';
import { aboutOf, lexiconOf, Names, SubjectReader } from '../../news/subjects/index.ts';
import { readingOf, type SubjectLabel, scoreSubjects } from '../subject-trials/index.ts';
import { fitLexicon } from './lexicon.ts';
import { fitSubjects } from './subjects.ts';

const articleOf = (id: string, title: string): CompleteArticle =>
  (assigned('', id, { title })[1] as any).article;
const KINDS: [word: string, Omit<SubjectLabel, 'id'>][] = [
  ['blorp', { topic: 'sport', routine: false, countries: ['PT'] }],
  ['skree', { topic: 'weather', routine: true, countries: ['NO'] }],
];
const names = new Names();

it.each([
  ['both models', undefined],
  ['only that of vectors', subjectsOf(shippedParameters())],
])('fits %s to words that mean nothing to the shipped ones', async (_, kept) => {
  const all = Array.from({ length: 200 }, (_, at) => {
    const [word, label] = KINDS[at % 2]!;
    const article = articleOf(`a${at}`, `${word} number ${at}`);
    const vectors = { encoder: 'mine', lead: packVector(vectorOfWords(article.title)) };
    return { article, vectors, subject: { id: article.id, ...label } };
  });
  const { lexicon } = subjectsOf(shippedParameters());
  const fitted = await fitSubjects(all.slice(20), { encoder: 'mine', lexicon, kept, pause: async () => {} });
  const reader = new SubjectReader(fitted);
  const told = all
    .slice(0, 20)
    .map((one) => ({ about: aboutOf([readingOf(one, reader, names)], names, 'en'), labels: [one.subject] }));
  expect(scoreSubjects(told, [], names)).toMatchObject({
    topic: 1,
    routinePrecision: 1,
    routineRecall: 1,
    ...(!kept && { countryRecall: 1 }),
  });
  expect(fitted.words === kept?.words).toBe(kept !== undefined);
});

it('learns which words are ordinary, and which begin names', () => {
  const titles = ['the ferry waits for Marta Brenovik', 'the ferry leaves without Marta Orlo'];
  const { isOrdinary, isGiven } = lexiconOf(fitLexicon(titles.map((title, at) => articleOf(`${at}`, title))));
  expect([isOrdinary('Ferry'), isOrdinary('Marta'), isGiven('Marta'), isGiven('Orlo')]).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

it('scores a story against each of its labelled articles', () => {
  const about = { topic: 'sport' as const, routine: false, countries: ['PT', 'ES'], entities: [] };
  const labels = KINDS.map(([id, label]) => ({ id, ...label }));
  expect(scoreSubjects([{ about, labels }], [], names)).toMatchObject({
    topic: 0.5,
    routineRecall: 0,
    countryPrecision: 0.25,
    countryRecall: 0.5,
  });
});
