import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UsageError } from '../../platform/errors/index.ts';
import { Names } from '../subjects/index.ts';
import { descriptionIn, isMuted, matcherOf, parseQuery, queryOfFilters, searchableOf } from './index.ts';

const names = new Names();
const context = { readers: ['en'], names };
const entity = (name: string) => ({ id: names.idsOf(name)[0] as string, name, spellings: [name] });

function story(title: string, lang: string, about: object = {}, ...outlets: object[]) {
  return searchableOf({
    ...{ title: {}, summary: {}, languages: [lang] },
    about: { topic: 'politics', routine: false, countries: [], entities: [], ...about },
    articles: (outlets.length > 0 ? outlets : [{}]).map((outlet) => ({ title, lang, ...outlet })),
  });
}

const STORIES = {
  speech: story('Нетаньяху выступил с речью', 'ru', {
    entities: [entity('Benjamin Netanyahu')],
    countries: ['IL'],
  }),
  oil: story(
    'ارتفاع صادرات إيران من النفط',
    'ar',
    { topic: 'economy', countries: ['IR'] },
    { country: 'Qatar' },
  ),
  city: story('Новый мост открыт в Харькове', 'ru', { countries: ['UA'] }),
  match: story(
    'Malicious tackle ends the cup final',
    'en',
    { topic: 'sport' },
    { source: 'Kick', tags: ['Daily'] },
  ),
  summit: story('COP 29 opens: who pays for the floods?', 'en', {}, { source: 'Kick' }, { source: 'Ledger' }),
  stars: story('Horoscope du jour : les équipes', 'fr', { topic: 'lifestyle', routine: true }),
  mayor: story('Мэр Тарбинский ушёл', 'ru', { entities: [entity('Tarbinsky')] }),
};

function found(query: Parameters<typeof matcherOf>[0]): string {
  const matches = matcherOf(query, context);
  return Object.entries(STORIES)
    .flatMap(([id, each]) => (matches(each) ? id : []))
    .join(' ');
}

describe('a query', () => {
  it.each([
    ['netanyahu', 'speech'],
    ['نتنياهو', 'speech'],
    ['Benjamin Netanyahu', 'speech'],
    ['entity:"Benjamin Netanyahu"', 'speech'],
    ['"Benjamin Netanyahu"', ''],
    ['Netanyahu oil', ''],
    ['tarbinsky', 'mayor'],
    ['bridge Tarbinsky', ''],
    ['iran', 'oil'],
    ['伊朗', 'oil'],
    ['Kharkiv', 'city'],
    ['Mali', ''],
    ['malic', 'match'],
    ['place:ir', 'oil'],
    ['place:Иран,Ukraine', 'oil city'],
    ['place:Kharkiv', 'city'],
    ['country:qatar', 'oil'],
    ['COP29', 'summit'],
    ['WHO', ''],
    ['the flooding', 'summit'],
    ['"final cup"', ''],
    ['„cup final“', 'match'],
    ['lang:Russian -netanyahu', 'city mayor'],
    ['topic:sport OR topic:economy lang:en', 'match'],
    ['topic:economy OR (topic:sport lang:en)', 'oil match'],
    ['lang:en AND NOT (cup OR ferry)', 'summit'],
    ['-topic:politics -is:routine', 'oil match'],
    ['tag:daily outlet:KICK', 'match'],
    ['keyword:équipe', 'stars'],
    ['Opens: floods - who pays', 'summit'],
    ['asdfghjkl', ''],
  ])('%s finds "%s"', (text, expected) => expect(found(parseQuery(text))).toBe(expected));

  it.each([
    ['', 'has no word'],
    ['"oil price', 'quotation mark that is not closed'],
    ['(oil', 'a ( that is not closed'],
    ['oil)', 'a ) that closes nothing'],
    ['oil OR', 'a word on each side of OR'],
    ['topic:sprot', 'topic:sprot; expected one of politics'],
    ['topci:sport', 'unknown field topci:'],
    ['place:Narnia', "expected a country's code"],
    ['lang: ar', 'nothing right after lang:'],
    [`${'('.repeat(200)}a`, 'nested more than 10 deep'],
    ['a '.repeat(501), 'at most 1000'],
  ])('is refused in plain words: %.20s', (text, cause) => expect(() => parseQuery(text)).toThrow(cause));

  it('is either read or refused, whatever is typed', () => {
    const piece = fc.oneof(
      fc.constantFrom('"', '(', ')', ' -', ' OR ', ' ', 'entity:', 'lang:', 'keyword:', ',', 'ـ', '\ud800'),
      fc.string({ unit: 'grapheme', maxLength: 3 }),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 10 }), (pieces) => {
        try {
          found(parseQuery(pieces.join('')));
        } catch (error) {
          expect(error).toBeInstanceOf(UsageError);
        }
      }),
    );
  });

  it('says why a story matched', () => {
    const matches = matcherOf(parseQuery('ferry OR Iran topic:economy -lang:en'), context);
    expect(matches(STORIES.oil)).toBe('Iran, topic:economy');
  });

  it("stands for a rule's filters, whose keywords are whole words in any inflection", () => {
    expect(found(queryOfFilters({ keywords: ['мосты', 'malic', 'ending the cups'] }))).toBe('city match');
    expect(found(queryOfFilters({ countries: ['qa', 'FR'], languages: ['ar'] }))).toBe('oil');
    expect(found(queryOfFilters({ tags: ['daily'] }, parseQuery('ferry')))).toBe('');
  });
});

describe('a description', () => {
  const described = (text: string) =>
    descriptionIn(parseQuery(text), context, (id) =>
      ['Tarbinsky', 'Netanyahu'].map(entity).find((each) => each.id === id),
    );

  it.each(['Netanyahu', 'COP29', 'Iran', 'the Tarbinsky', 'topic:sport', 'oil "price"', 'oil OR gas'])(
    'is not what %s is',
    (text) => expect(described(text)).toBeUndefined(),
  );

  it('needs its names and fields all the same', () => {
    expect(described('Netanyahu gives a speech')?.text).toBe('Netanyahu gives a speech');
    expect(found(described('Netanyahu gives a speech')!.rest)).toBe('speech');
    expect(found(described('lang:ru bridges in Spain')!.rest)).toBe('speech city mayor');
  });
});

it('mutes a topic, a name in any script, and what only muted outlets report', () => {
  const mutes = [
    { of: 'topic', value: 'economy' },
    { of: 'entity', value: 'نتنياهو' },
    { of: 'outlet', value: 'kick' },
  ] as const;
  const muted = Object.entries(STORIES).filter(([, each]) => isMuted(each, mutes, names));
  expect(muted.map(([id]) => id)).toEqual(['speech', 'oil', 'match']);
});
