import { hoursAgo, quoteOf, type StoryWriter } from './stories.ts';

const LANGUAGES = ['en', 'ar', 'es', 'fr', 'zh'];
const ARTICLES = LANGUAGES.map((lang, index) => ({
  ...{ id: lang, lang, title: `Ferry capsizes ${lang}`, source: `Outlet ${lang}` },
  published: hoursAgo(5 - index),
}));

export const UNSURE = 'Unsure: no match was found, but there may be one';

const textOf = (id: string, lang: string) => `Fact ${id} told in ${lang}`;
const ids = (name: string, letters: string) => [...letters].map((letter) => `${name}-${letter}`);

function claimsOf(name: string, letters: string, status: string, languages: string[], absentFrom: string[]) {
  return ids(name, letters).map((id) => ({
    ...{ id, status, languages, absentFrom },
    evidence: languages.map((lang) => ({
      ...quoteOf(ARTICLES[LANGUAGES.indexOf(lang)]),
      text: textOf(id, lang),
    })),
  }));
}

/** A story of five languages and 38 claims. Its word budget holds four, and nothing that is only in Spanish. */
export function writeManyClaims(writer: StoryWriter) {
  const claims = [
    ...claimsOf('pair', 'abc', 'shared', ['fr', 'en'], ['zh']),
    ...claimsOf('trio', 'abc', 'shared', ['es', 'ar', 'zh'], ['en']),
    ...['ar', 'es', 'fr'].flatMap((lang) => claimsOf(lang, 'abcdef', 'only', [lang], ['en'])),
    ...claimsOf('doubt', 'abcdefghijklmn', 'unsure', ['zh'], []),
  ];
  const comparison = { shared: ['pair-c'], only: { fr: ['fr-d', 'fr-b'], ar: ['ar-f'] } };
  return writer.write('many', ARTICLES, { claims, comparison });
}

const quotes = (name: string, letters: string, ...languages: string[]) =>
  ids(name, letters).map((id) => languages.map((lang) => textOf(id, lang)));

/** What a reader of English is to be shown of it: each column with its claims, each claim with its quotes. */
export const COLUMNS: [string, string[][]][] = [
  [
    'Shared',
    [
      ...quotes('pair', 'c', 'en', 'fr'),
      ...quotes('trio', 'abc', 'es', 'ar', 'zh'),
      ...quotes('pair', 'ab', 'en', 'fr'),
    ],
  ],
  ['Only in French', quotes('fr', 'dbacef', 'fr')],
  ['Only in Arabic', quotes('ar', 'fabcde', 'ar')],
  ['Only in Spanish', quotes('es', 'abcdef', 'es')],
  [UNSURE, quotes('doubt', 'abcdefghijklmn', 'zh')],
];
