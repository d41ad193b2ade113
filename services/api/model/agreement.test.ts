import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  isMuted,
  matcherOf,
  parseQuery,
  QueryIndex,
  searchableOf,
} from '../../../libs/news/queries/index.ts';
import { Names } from '../../../libs/news/subjects/index.ts';
import { eventually, serve } from '../fixtures/served.ts';

const WORDS = {
  en: 'ferry ferries sinks the Iran Iranian 3.5 COP29 COP 29 U.S. Netanyahu Straße co-op'.split(' '),
  fr: "équipe équipes l'Iran ferry naufrage 3,5".split(' '),
  ru: 'паром паромы Иране Харьков затонул'.split(' '),
  ar: 'العبّارة عبارة إيران غرق ـ'.split(' '),
  zh: '渡轮 倾覆 伊朗 轮渡'.split(' '),
  ko: '여객선 여객선이 침몰 이란'.split(' '),
};
const FIELDS = [
  ...['topic:sport', 'topic:crime,economy', 'place:IR', 'place:Kharkiv', 'lang:ru', 'tag:wire', 'country:QA'],
  ...['outlet:one', 'is:routine', 'entity:Нетаньяху', 'entity:Tarbinsky', 'Tarbinsky', 'ferr', '轮'],
];
const MUTES = [
  { of: 'topic', value: 'crime' },
  { of: 'outlet', value: 'One' },
  { of: 'outlet', value: 'Two' },
] as const;

const names = new Names();
const entities = ['Netanyahu', 'Tarbinsky'].map((name) => ({
  id: names.idsOf(name)[0],
  name,
  spellings: [name],
}));

const article = fc.constantFrom(...Object.entries(WORDS)).chain(([lang, words]) =>
  fc.record({
    lang: fc.constant(lang),
    title: fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 4 }).map((some) => some.join(' ')),
    source: fc.constantFrom('One', 'Two', 'Three', undefined),
    country: fc.constantFrom('QA', 'Qatar', 'fr', undefined),
    tags: fc.subarray(['Wire', 'daily']),
  }),
);
const revision = fc.record({
  id: fc.nat(29).map((n) => `s${n}`),
  articles: fc.array(article, { minLength: 1, maxLength: 2 }),
  about: fc.record({
    topic: fc.constantFrom('sport', 'crime', 'economy'),
    routine: fc.boolean(),
    countries: fc.subarray(['IR', 'UA']),
    entities: fc.subarray(entities),
  }),
});

const word = fc.constantFrom(
  ...Object.values(WORDS)
    .flat()
    .filter((each) => each !== 'ـ'),
);
const twoWords = fc
  .constantFrom(...Object.values(WORDS))
  .chain((words) => fc.shuffledSubarray(words, { minLength: 2, maxLength: 2 }));
const { query } = fc.letrec<{ query: string }>((tie) => ({
  query: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(word, fc.constantFrom(...FIELDS)),
    fc
      .tuple(fc.constantFrom('', 'keyword:'), twoWords)
      .map(([field, words]) => `${field}"${words.join(' ')}"`),
    tie('query').map((one) => `-(${one})`),
    fc.tuple(tie('query'), fc.constantFrom(' ', ' OR '), tie('query')).map((parts) => parts.join('')),
  ),
}));

it('finds in the index what it finds in memory, for any query', async () => {
  const { writer, get, ids, post } = await serve();
  const stories = new Map<string, ReturnType<typeof searchableOf>>();
  for (const { id, articles, about } of fc.sample(revision, 50))
    stories.set(id, searchableOf((await writer.write(id, articles, { about })).data));
  await writer.write('last', ['Last']);
  await eventually(() => ids('q=last')).toEqual(['last']);
  await writer.expire('last');
  await eventually(() => ids('q=last')).toEqual([]);
  for (const mute of MUTES) await post('mutes', mute);

  const context = { readers: ['en'], names };
  let telling = 0;
  await fc.assert(
    fc.asyncProperty(query, fc.boolean(), async (text, showsMuted) => {
      const [matches, index] = [matcherOf(parseQuery(text), context), new QueryIndex(context)];
      index.set('watch', parseQuery(text));
      const expected = [...stories].flatMap(([id, story]) => {
        expect(index.matches(story).get('watch')).toBe(matches(story));
        return matches(story) && (showsMuted || !isMuted(story, MUTES, names)) ? id : [];
      });
      const search = `muted=${showsMuted}&q=${encodeURIComponent(text)}`;
      expect((await ids(search)).sort()).toEqual(expected.sort());
      expect((await get(`facets?${search}`)).total).toBe(expected.length);
      if (expected.length > 0 && expected.length < stories.size) telling++;
    }),
    { numRuns: 300 },
  );
  expect(telling).toBeGreaterThan(100);
});
