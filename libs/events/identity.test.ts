import { expect, it } from 'vitest';
import { articleId, canonicalUrl } from './index.ts';

const LINK = 'https://wire.example/a~b?id=1&p=2';

it.each([
  'http://WWW.wire.example/a%7Eb/?p=2&id=1',
  `${LINK}&utm_source=rss&fbclid=x&at_medium=RSS&ref=rss`,
  `${LINK}#comments`,
  `${LINK}#xtor=RSS-3208`,
  'https://wire.example/a~b;jsessionid=9F?id=1&p=2',
  `https://www.google.com/url?sa=t&url=${encodeURIComponent(LINK)}`,
])('%s is the same article', (url) => {
  expect(articleId({ url, title: 'Edited' })).toBe(articleId({ url: LINK, title: 'First' }));
});

it.each([
  'https://wire.example/a~b?id=2&p=2',
  'https://wire.example/A~b?id=1&p=2',
  `${LINK}&ref=4471`,
  `${LINK}&pk=4471`,
  `${LINK}&itm_id=4471`,
  `${LINK}#post-17`,
  `${LINK}#!/story`,
])('%s is another', (url) => {
  expect(canonicalUrl(url)).not.toBe(canonicalUrl(LINK));
});

it('keeps a given id, and goes by the words where there is no link', () => {
  expect(articleId({ id: ' 7', url: LINK })).toBe(' 7');
  expect(articleId({ url: 'mailto:a', title: 'a' })).toBe(articleId({ title: 'a' }));
  expect(articleId({ title: 'a', source: 'Wire' })).not.toBe(articleId({ title: 'a', source: 'Post' }));
});
