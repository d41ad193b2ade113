import { describe, expect, it } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { type Route, redirect, rss, startSite } from '../../test/support/site.ts';
import { DAY, MINUTE, startIngest, titles } from './fixtures/monitor.ts';

const PARAGRAPH =
  'The harbour reopened on Monday, after a week of repairs to the sea wall, the council said. ';
const SIGN_IN = 'Welcome to the Grand Hotel. Enter your room number and accept the terms to get online. ';
const PAGE = {
  headers: { 'content-type': 'text/html' },
  body: `<html><head><title>Harbour</title></head><body><article>${[1, 2, 3].map((n) => `<p>${PARAGRAPH.repeat(n + 1)}</p>`).join('')}</article></body></html>`,
};
const item = (link: string, title = 'Harbour reopens') => ({ title, link, description: 'A teaser.' });
const textsFrom = (articles: { provenance?: { text?: string } }[]) =>
  articles.map(({ provenance }) => provenance?.text);

async function following(routes: Record<string, Route>, { limits = {}, fullText = {} } = {}) {
  const site = await startSite({ '/feed': rss([item('/news/1')]), '/news/1': PAGE, ...routes });
  const ingest = await startIngest({ fullText, limits });
  const url = site.url('/feed');
  return { site, ingest, url, articles: await ingest.follow(url) };
}

it("sends the headline, and then the same article with its page's text", async () => {
  const { articles } = await following({});
  expect(textsFrom(articles)).toEqual(['teaser', 'page']);
  expect(articles[1]).toMatchObject({ id: articles[0]!.id, title: 'Harbour reopens' });
  expect(articles[1]!.text).toContain('repairs to the sea wall');
});

it('never lets the headline wait for a page', async () => {
  const site = await startSite({ '/feed': rss([item('/news/1')]), '/news/1': () => {} });
  const ingest = await startIngest({ fullText: {}, limits: { requestTime: '1h' } });
  await ingest.announce(site.url('/feed'));
  await expect
    .poll(() => ingest.timeline.wait(0).then(() => site.hits('/news/1')), { timeout: 60_000 })
    .toBe(1);
  expect(titles(ingest.timeline.take(topics.articles))).toEqual(['Harbour reopens']);
});

it.each<[string, Route]>([
  ['403', { status: 403 }],
  ['a redirect to the front page', redirect(302, '/')],
  ['a redirect to a consent wall', redirect(302, '/consent?return=/news/1')],
  ['a file that is no page', { ...PAGE, headers: { 'content-type': 'application/pdf' } }],
  ['a sign-in page', { ...PAGE, body: PAGE.body.replaceAll(PARAGRAPH, SIGN_IN) }],
  ['a page past the limit', { ...PAGE, body: PAGE.body + ' '.repeat(6e6) }],
])("keeps the feed's text after %s, and does not ask again", async (_, route) => {
  const { site, ingest, articles } = await following({ '/news/1': route, '/': PAGE, '/consent': PAGE });
  await ingest.wait(DAY);
  expect([textsFrom(articles), site.hits('/news/1')]).toEqual([['teaser'], 1]);
});

it('gives a page that answers every link to one article at most, though it has words of each', async () => {
  const body = PAGE.body.replaceAll(PARAGRAPH, SIGN_IN).replace('Harbour', 'Grand Hotel');
  const headlines = ['Grand hotel burns', 'Hotel rooms cost more', 'Number of hotels falls'];
  const { articles } = await following({
    '/feed': rss(headlines.map((title, at) => item(`/news/${at}`, title))),
    ...Object.fromEntries(headlines.map((_, at) => [`/news/${at}`, { ...PAGE, body }])),
  });
  expect(textsFrom(articles)).toEqual(['teaser', 'teaser', 'teaser', 'page']);
});

it('tries again after a passing fault, across a restart', async () => {
  const { site, ingest } = await following({ '/news/1': { status: 502 } });
  site.routes['/news/1'] = PAGE;
  await ingest.restart();
  expect(textsFrom(await ingest.wait(MINUTE))).toEqual(['page']);
});

it('reads the page again when the item is edited', async () => {
  const { site, ingest, url } = await following({});
  site.routes['/feed'] = rss([item('/news/1', 'Harbour reopens after repairs')]);
  const [, whole] = await ingest.nextPoll(url);
  expect(whole).toMatchObject({ title: 'Harbour reopens after repairs', provenance: { text: 'page' } });
});

it("does not give a live blog's page to its entries", async () => {
  const { site } = await following({ '/feed': rss([item('/news/1#a', 'A'), item('/news/1#b', 'B')]) });
  expect(site.hits('/news/1')).toBe(0);
});

it('reads only the newest pages of a long feed', async () => {
  const feed = rss([item('/news/1'), item('/news/2', 'Older')]);
  const { site } = await following({ '/feed': feed }, { fullText: { backlog: 1 } });
  expect([site.hits('/news/1'), site.hits('/news/2')]).toEqual([1, 0]);
});

it('leaves a site alone once it has asked for fewer requests', async () => {
  const { site, ingest, url } = await following({
    '/news/1': { status: 429, headers: { 'retry-after': '3600' } },
  });
  site.routes['/feed'] = rss([item('/news/2', 'Another')]);
  expect(titles(await ingest.nextPoll(url))).toEqual(['Another']);
  expect(site.hits('/news/2')).toBe(0);
});

describe('robots.txt', () => {
  it.each<[string, Route, number]>([
    ['disallows the path', 'User-agent: *\nDisallow: /news/', 0],
    ['disallows us by name', 'User-agent: *\nAllow: /\n\nUser-agent: Crosswire\nDisallow: /', 0],
    ['allows us alone', 'User-agent: *\nDisallow: /\n\nUser-agent: crosswire\nAllow: /', 1],
    ['begins with a byte-order mark', '\ufeffUser-agent: *\r\nDisallow: /news/', 0],
    ['is missing', { status: 404 }, 1],
    ['cannot be served', { status: 500 }, 0],
  ])('that %s', async (_, robots, hits) => {
    const { site, articles } = await following({ '/robots.txt': robots });
    expect([site.hits('/news/1'), articles.length]).toEqual([hits, 1 + hits]);
  });

  it('is read once for all the pages of a site', async () => {
    const { site } = await following({ '/feed': rss([item('/news/1'), item('/news/2', 'Other')]) });
    expect([site.hits('/robots.txt'), site.hits('/news/2')]).toEqual([1, 1]);
  });

  it("holds for a redirect's target", async () => {
    const { site } = await following({
      '/robots.txt': 'User-agent: *\nDisallow: /paid',
      '/news/1': redirect(302, '/paid/1'),
    });
    expect([site.hits('/news/1'), site.hits('/paid/1')]).toEqual([1, 0]);
  });
});

describe("a private address other than the feed's", () => {
  const startOther = () => startSite({ '/news/1': PAGE, '/feed': rss(['Secret']) }, '127.0.0.2');

  it.each<[string, (target: (path: string) => string) => Record<string, Route>]>([
    ["an item's link", (target) => ({ '/feed': rss([item(target('/news/1'))]) })],
    ["a page's redirect", (target) => ({ '/news/1': redirect(302, target('/news/1')) })],
    ["the feed's redirect", (target) => ({ '/feed': redirect(301, target('/feed')) })],
    ["robots.txt's redirect", (target) => ({ '/robots.txt': redirect(302, target('/robots.txt')) })],
    [
      "a site's link to its feed",
      (target) => ({
        '/feed': `<html><link rel="alternate" type="application/rss+xml" href="${target('/feed')}"></html>`,
      }),
    ],
  ])('is not reached by %s', async (_, routes) => {
    const other = await startOther();
    await following(routes(other.url));
    expect(other.requests).toEqual([]);
  });

  it('is reached when the operator names it', async () => {
    const other = await startOther();
    const { ingest } = await following({});
    expect(titles(await ingest.follow(other.url('/feed')))).toEqual(['Secret']);
  });
});
