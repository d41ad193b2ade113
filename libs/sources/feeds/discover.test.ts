import { expect, it } from 'vitest';
import { discoverFeeds } from './index.ts';

const discover = (html: string) => discoverFeeds(Buffer.from(html), { url: 'https://wire.example/news/' });

it('puts declared feeds first, then likely links, and comments last', () => {
  const found = discover(`<a href="/about">About</a><a href="world.rss">RSS</a>
    <link rel="alternate" type="application/rss+xml" href="/comments/feed">
    <LINK REL=alternate TYPE="application/atom+xml" TITLE="A &amp; B" HREF="/atom?a=1&amp;b=2">
    <link rel="alternate" type="application/json" href="/wp-json/posts/1"><a href="world.rss">again</a>`);
  expect(found).toEqual([
    'https://wire.example/atom?a=1&b=2',
    'https://wire.example/news/world.rss',
    'https://wire.example/comments/feed',
  ]);
});

it('obeys <base>, and takes only HTTP', () => {
  const found = discover('<base href="//cdn.example/x/"><a href="rss.atom"></a><a href="file:///a.rss"></a>');
  expect(found).toEqual(['https://cdn.example/x/rss.atom']);
});
