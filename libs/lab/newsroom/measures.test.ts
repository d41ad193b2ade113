import { expect, it } from 'vitest';
import { faultOf, judgeStory, lineOf, tally } from './index.ts';

const articles = [
  { id: 'e', lang: 'en', title: 'Ferry sinks, 12 dead', text: 'A ferry sank off Tavora.\nRead more here.' },
  { id: 'f', lang: 'fr', title: 'Un ferry coule, 14 morts', text: 'Son certificat avait expiré.' },
  { id: 's', lang: 'de', title: 'Pokalfinale verlegt', text: '' },
];
const label = {
  story: 'ferry',
  strays: ['s'],
  facts: { 1: 'It sank', 2: '12 died', 3: '14 died', 4: 'No certificate' },
  lines: { 'e.0': [1, 2], 'e.1': [1], 'e.2': [], 'f.0': [1, 3], 'f.1': [4] },
  titles: { good: ['f'], fair: ['e'] },
  leads: ['e.1', 'f.0'],
  figures: [{ what: 'the dead', lines: ['e.0', 'f.0'] }],
};
const story = { label, articles };

function quote(name: string) {
  const { id, lang, title, text } = articles.find(({ id }) => name.startsWith(id))!;
  return { articleId: id, lang, text: [title, ...text.split('\n')][Number(name.at(-1))] };
}

function claim(status: string, ...names: string[]) {
  return { status, evidence: names.map(quote), languages: names.map((name) => quote(name).lang) };
}

it('holds all that a story tells against its labels', () => {
  const told = {
    title: { en: quote('e.0') },
    summary: { en: ['e.1', 'e.2'].map(quote) },
    claims: [
      claim('shared', 'e.1', 'f.0', 's.0'),
      ...['f.1', 'e.2', 'e.0'].map((name) => claim('only', name)),
      claim('unsure', 'f.0'),
    ],
    figures: [
      ['e.0', 'f.0'],
      ['e.0', 's.0'],
    ].map((names) => ({ values: names.map((name) => ({ reports: [quote(name)] })) })),
  };
  const counts = tally(judgeStory(told, story, 'en')).map(({ measure, right, judged }) => [
    measure,
    right,
    judged,
  ]);
  expect(counts).toEqual([
    ['figures: precision', 1, 2],
    ['figures: recall', 1, 1],
    ['only: precision', 1, 3],
    ['only: recall', 1, 1],
    ['shared: precision', 1, 2],
    ['shared: recall', 2, 2],
    ['summary has a shared fact', 1, 1],
    ['summary opens well', 1, 1],
    ['summary quote adds a fact', 1, 2],
    ['title is good', 0, 1],
  ]);
});

it('finds the line that a quote is part of, or holds', () => {
  const texts = ['sank off TAVORA', 'A ferry sank off Tavora. Read more here.', 'Nothing like it'];
  expect(texts.map((text) => lineOf(story, { articleId: 'e', text }))).toEqual(['e.1', 'e.1', undefined]);
});

it('names a labelled line that the articles lack', () => {
  expect(faultOf(story)).toBeUndefined();
  expect(faultOf({ articles, label: { ...label, lines: { 'f.2': [1] } } })).toBe(
    'story ferry has no line f.2',
  );
});
