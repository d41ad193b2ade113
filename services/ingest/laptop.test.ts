import { describe, expect, it } from 'vitest';
import { toTime } from '../../libs/events/index.ts';
import { type Route, redirect, rss, startSite } from '../../test/support/site.ts';
import { DAY, HOUR, MINUTE, startIngest, titles } from './fixtures/monitor.ts';

const YEAR = 365 * DAY;

describe('a clock that steps back', () => {
  it.each(['runs', 'is off'])('while the monitor %s holds up no poll', async (when) => {
    const site = await startSite({ '/feed': rss(['One']) });
    const ingest = await startIngest();
    await ingest.follow(site.url('/feed'));
    site.routes['/feed'] = rss(['Two', 'One']);
    ingest.timeline.now -= YEAR;
    expect(titles(await (when === 'runs' ? ingest.wait(0) : ingest.restart()))).toEqual(['Two']);
    expect(ingest.untilNextPoll(site.url('/feed'))).toBeLessThanOrEqual(HOUR);
  });

  it('neither lengthens nor ends a Retry-After', async () => {
    const site = await startSite({ '/feed': { status: 429, headers: { 'retry-after': '7200' } } });
    const ingest = await startIngest();
    await ingest.follow(site.url('/feed'));
    ingest.timeline.now -= YEAR;
    await ingest.restart();
    await ingest.wait(2 * HOUR - 1);
    expect(site.hits('/feed')).toBe(1);
    await ingest.wait(1);
    expect(site.hits('/feed')).toBe(2);
  });
});

describe("a server's date", () => {
  const servedAt = (time: number, headers = {}) => ({
    headers: { date: new Date(time).toUTCString(), ...headers },
    body: rss(['Undated', { title: 'Dated', link: '/1', pubDate: toTime(time - 3 * HOUR) }]),
  });

  it.each([-YEAR, -2 * DAY, 2 * DAY, YEAR])('stands in for a clock that is off by %i ms', async (error) => {
    const ingest = await startIngest();
    const real = ingest.timeline.now - error;
    const site = await startSite({ '/feed': servedAt(real) });
    const articles = await ingest.follow(site.url('/feed'));
    expect(articles.map(({ published, provenance }) => [published, provenance?.seen])).toEqual([
      [toTime(real - 3 * HOUR), toTime(real)],
      [toTime(real), toTime(real)],
    ]);
  });

  it.each([
    ['hours off', 5 * HOUR, {}, false],
    ['kept by a cache', 3 * DAY, { age: String((3 * DAY) / 1000) }, false],
    ['contradicted by another server', YEAR, {}, true],
  ])('is passed over when it is %s', async (_, lag, headers, hasOther) => {
    const ingest = await startIngest();
    const { now } = ingest.timeline;
    if (hasOther) await ingest.follow((await startSite({ '/': servedAt(now) })).url());
    const [article] = await ingest.follow((await startSite({ '/': servedAt(now - lag, headers) })).url());
    expect(article!.provenance?.seen).toBe(toTime(now));
  });
});

describe("a network's sign-in page", () => {
  const page = '<html><link rel="alternate" type="application/rss+xml" href="/offers.xml"></html>';
  const offers = rss(['Spa offer'], '<title>Grand Hotel</title>');

  it.each([
    ['a feed', '/offers.xml', rss(['One'])],
    ['a page that names a feed', '/portal', rss(['One'])],
    ['a feed, at the first poll', '/offers.xml', undefined],
    ['a page that names a feed, at the first poll', '/portal', undefined],
  ])('that redirects for good to %s does not replace the feed', async (_, target, first) => {
    const portal = redirect(301, target);
    const site = await startSite({ '/feed': first ?? portal, '/portal': page, '/offers.xml': offers });
    const ingest = await startIngest();
    const url = site.url('/feed');
    await ingest.follow(url);
    site.routes['/feed'] = portal;
    await ingest.nextPoll(url);
    site.routes['/feed'] = rss(['Two', 'One']);
    // At a first poll, a redirect within the site cannot be told from a move, and is checked after a day.
    const later = [...(await ingest.wait(first ? 0 : DAY)), ...(await ingest.nextPoll(url))];
    expect(titles(later)).toContain('Two');
    expect(ingest.status(url).movedTo).toBeUndefined();
  });
});

it.each<[string, Route]>([
  ['no connection', ({ socket }) => void socket.destroy()],
  ['a sign-in page', '<html><p>Enter your room number</p></html>'],
  ['a 511', { status: 511 }],
])(
  'is degraded while every feed gives %s, and sees the network return within two minutes',
  async (_, away) => {
    const sites = await Promise.all(['A', 'B', 'C', 'D'].map((name) => startSite({ '/': rss([name]) })));
    const ingest = await startIngest();
    for (const site of sites) await ingest.follow(site.url());
    expect(ingest.stage.problems?.()).toEqual([]);

    for (const site of sites) site.routes['/'] = away;
    for (let i = 0; i < 8; i++) await ingest.wait(HOUR);
    expect(ingest.stage.problems?.()).toEqual([expect.stringContaining('no feed can be read')]);

    for (const site of sites) site.routes['/'] = rss(['Back']);
    expect([...(await ingest.wait(MINUTE)), ...(await ingest.wait(MINUTE))]).toHaveLength(sites.length);
    expect(ingest.stage.problems?.()).toEqual([]);
  },
);

it('does not hurry one dead feed among healthy ones', async () => {
  const site = await startSite({ '/a': rss(['A']), '/b': rss(['B']) });
  const dead = await startSite({ '/': ({ socket }) => void socket.destroy() });
  const ingest = await startIngest();
  for (const url of [site.url('/a'), site.url('/b'), dead.url()]) await ingest.follow(url);
  for (let i = 0; i < 30; i++) await ingest.wait(MINUTE);
  expect(ingest.status(dead.url()).failures).toBeLessThan(5);
  expect(ingest.stage.problems?.()).toEqual([]);
});
