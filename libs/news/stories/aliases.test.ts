import { expect, it } from 'vitest';
import { articleId, type CompleteArticle } from '../../events/index.ts';
import { Desk } from './fixtures/desk.ts';
import { article } from './fixtures/news.ts';

const PAGE = 'https://www.north.example/news/dam.html';
const published = '2024-10-29T10:00:00.000Z';

/** The ids under which articles are kept that came with none. */
function kept(...given: Partial<CompleteArticle>[]): string[] {
  const desk = new Desk();
  for (const fields of given) {
    desk.add(article(articleId({ url: fields.url }), 'Dam gates opened as river rises', 0, fields));
    desk.reopen();
  }
  return [...desk.placed.keys()];
}

it.each([
  'https://m.north.example/news/dam.html',
  'https://amp.north.example/news/dam.amp.html',
  'https://north.example/amp/news/dam.html',
  `${PAGE}/amp/`,
  `${PAGE}?outputType=amp`,
  `${PAGE}?amp`,
  'https://www.google.com/amp/s/www.north.example/news/dam.html',
  'https://www-north-example.cdn.ampproject.org/v/s/www.north.example/news/dam.html?amp_js_v=0.1',
])('%s is the article of its main page, and the first to come keeps its id', (url) => {
  expect(kept({ url: PAGE }, { url, source: 'Mobile' })).toEqual([articleId({ url: PAGE })]);
  expect(kept({ url }, { url: PAGE, source: 'Mobile' })).toEqual([articleId({ url })]);
});

it.each([
  [1, 'the same outlet and time', {}],
  [2, 'another outlet', { source: 'Post' }],
  [2, 'another time', { published: '2024-10-29T11:00:00.000Z' }],
  [2, 'another text', { text: 'The gates of a second dam, at Lowfield, were opened too.' }],
  [2, 'an id of its own', { id: 'given' }],
])("has %i for a headline under an aggregator's new link, with %s", (count, _, other) => {
  const item = { source: 'Wire', published, seen: '2024-10-29T12:00:00.000Z' };
  const link = 'https://news.google.com/rss/articles/';
  expect(kept({ ...item, url: `${link}A` }, { ...item, url: `${link}B`, ...other })).toHaveLength(count);
});
