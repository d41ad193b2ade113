import { describe, expect, it } from 'vitest';
import { Names } from '../subjects/index.ts';
import { isMuted, matcherOf, parseQuery, searchableOf } from './index.ts';

const shipped = new Names();

function story(title: string, lang: string, ...named: string[]) {
  const entities = named.map((name) => ({ id: shipped.idsOf(name)[0] as string, name, spellings: [name] }));
  return searchableOf({
    ...{ title: {}, summary: {}, languages: [lang], articles: [{ title, lang }] },
    about: { topic: 'politics', routine: false, countries: [], entities },
  });
}

const STORIES = {
  nations: story('رسالة إلى الأمم المتحدة', 'ar', 'United Nations'),
  union: story('欧盟的答复', 'zh', 'European Union'),
  trump: story('ترامب يزور إيران', 'ar', 'Donald Trump'),
  biden: story('拜登访问韩国', 'zh', 'Joe Biden'),
  bank: story('美联储主席讲话', 'zh', 'Jerome Powell'),
  phones: story('苹果总裁讲话', 'zh', 'Tim Cook'),
  harbour: story('港务局长辞职', 'zh', 'Viktor Brenovik'),
  french: story("J'ai vu un bateau à 16 h, quai F", 'fr'),
  machines: story('AT&T to test AI in an F-16', 'en'),
  shirts: story('T shirts on sale at the port in the UK', 'en'),
  sale: story('Распродажа в Великобритании', 'ru'),
};

function found(text: string, names = shipped): string {
  const matches = matcherOf(parseQuery(text), { readers: ['en'], names });
  return Object.entries(STORIES)
    .flatMap(([id, each]) => (matches(each) ? id : []))
    .join(' ');
}

describe.each<[string, [string, string][]]>([
  [
    'a body that Intl lists among the regions',
    [
      ['United Nations', 'nations'],
      ['ООН', 'nations'],
      ['European Union', 'union'],
    ],
  ],
  [
    'a name of several words beside an operator',
    [
      ['Donald Trump OR Joe Biden', 'trump biden'],
      ['joe biden OR donald trump OR Viktor Brenovik', 'trump biden harbour'],
      ['Viktor Brenovik OR South Korea', 'biden harbour'],
      ['Trump Iran OR South Korea', 'trump'],
      ['lang:ar -Donald Trump', 'nations'],
      ['lang:ar –Trump', 'nations'],
      ['shirts port OR bateau', 'shirts'],
    ],
  ],
  [
    'a name as people type it',
    [
      ['powell', 'bank'],
      ['cook', ''],
      ['entity:cook', 'phones'],
      ["Trump's", 'trump'],
      ['Трампа', 'trump'],
      ['Britain', 'shirts sale'],
    ],
  ],
  [
    'the family name of someone whom no list has',
    [
      ['Brenovik', 'harbour'],
      ['entity:brenovik', 'harbour'],
      ['entity:"Marko Brenovik"', ''],
    ],
  ],
  [
    'initials',
    [
      ['UN', 'nations'],
      ['AI', 'machines'],
      ['AT&T', 'machines'],
      ['F-16', 'machines'],
      ['SHIRTS ON SALE', 'shirts'],
    ],
  ],
])('%s', (_, cases) => {
  it.each(cases)('%s finds "%s"', (text, expected) => expect(found(text)).toBe(expected));
});

it('refuses a place that no story can concern', () => {
  expect(() => parseQuery('place:EU')).toThrow("expected a country's code");
});

it('mutes an unlisted person by their family name', () => {
  expect(isMuted(STORIES.harbour, [{ of: 'entity', value: 'Brenovik' }], shipped)).toBe(true);
});

it("takes a user's name for one among other words", () => {
  const id = shipped.idToCorrect('Viktor Brenovik');
  const names = new Names([{ id, name: 'Viktor Brenovik', spellings: ['Old Skipper'], not: [] }]);
  expect(found('Old Skipper 辞职', names)).toBe('harbour');
  expect(found('Old Skipper 辞职')).toBe('');
});
