import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { temporaryFolder } from '../../test/support/folders.ts';
import { type Route, redirect, rss, startSite } from '../../test/support/site.ts';
import { DAY, HOUR, MINUTE, startIngest, titles } from './fixtures/monitor.ts';

async function following(route: Route, settings?: Parameters<typeof startIngest>[0], others = {}) {
  const site = await startSite({ '/feed': route, ...others });
  const ingest = await startIngest(settings);
  const url = site.url('/feed');
  return { site, ingest, url, first: await ingest.follow(url) };
}

describe('conditional requests', () => {
  const MONDAY = 'Mon, 31 Dec 2029 10:00:00 GMT';

  it('takes a 304 for success', async () => {
    const { site, ingest, url } = await following({ body: rss(['One']), headers: { etag: '"a"' } });
    site.routes['/feed'] = { status: 304 };
    expect(await ingest.nextPoll(url)).toEqual([]);
    expect(site.requests[1]!.headers['if-none-match']).toBe('"a"');
    expect(Date.parse(ingest.status(url).lastSuccess!)).toBe(ingest.timeline.now);
  });

  it('updates each validator on its own', async () => {
    const headers = { etag: '"a"', 'last-modified': MONDAY };
    const { site, ingest, url } = await following({ body: rss(['One']), headers });
    site.routes['/feed'] = { status: 304, headers: { etag: '"b"' } };
    await ingest.nextPoll(url);
    site.routes['/feed'] = { body: rss(['Two']), headers: { 'last-modified': MONDAY } };
    await ingest.nextPoll(url);
    await ingest.nextPoll(url);
    const sent = site.requests.map(({ headers }) => [headers['if-none-match'], headers['if-modified-since']]);
    expect(sent.slice(2)).toEqual([
      ['"b"', MONDAY],
      [undefined, MONDAY],
    ]);
  });

  it('gets past a server whose ETag never changes', async () => {
    const { site, ingest, url } = await following({ body: rss(['One']), headers: { etag: '"a"' } });
    site.routes['/feed'] = ({ headers }) =>
      headers['if-none-match'] ? { status: 304 } : rss(['Two', 'One']);
    expect(await ingest.wait(DAY)).toEqual([]);
    expect(titles(await ingest.nextPoll(url))).toEqual(['Two']);
  });

  it('keeps no validator of an answer that was no feed', async () => {
    const { site, ingest, url } = await following({ body: 'oops', headers: { etag: '"a"' } });
    await ingest.nextPoll(url);
    expect(site.requests[1]!.headers['if-none-match']).toBeUndefined();
  });
});

describe('the interval', () => {
  const dated = (gap: number) =>
    Array.from({ length: 20 }, (_, i) => ({
      title: `Item ${i}`,
      link: `/${i}`,
      pubDate: new Date(Date.parse('2030-01-01T12:00:00Z') - (i + 1) * gap).toUTCString(),
    }));

  it.each([
    ['a minute', MINUTE, 2 * MINUTE, 1440],
    ['half an hour', 30 * MINUTE, 14.5 * MINUTE, 48],
    ['a day', DAY, HOUR, 1],
  ])('adapts to an item in %s', async (_, gap, interval, itemsPerDay) => {
    const { ingest, url } = await following(rss(dated(gap)));
    expect(ingest.status(url).itemsPerDay).toBe(itemsPerDay);
    expect(ingest.untilNextPoll(url)).toBeLessThanOrEqual(interval * 1.11);
    // The interval counts from the start of the poll.
    expect(ingest.untilNextPoll(url)).toBeGreaterThan(interval / 2);
  });

  it.each([
    ['ttl', { body: rss(dated(MINUTE), '<ttl>45</ttl>') }],
    ['Cache-Control', { body: rss(dated(MINUTE)), headers: { 'cache-control': 'max-age=2700' } }],
  ])('obeys %s', async (_, answer) => {
    const { ingest, url } = await following(answer);
    expect(ingest.untilNextPoll(url)).toBeGreaterThan(40 * MINUTE);
  });

  it('obeys skipHours', async () => {
    const { ingest, url } = await following(
      rss(['One'], '<skipHours><hour>12</hour><hour>13</hour></skipHours>'),
    );
    expect(ingest.status(url).nextPoll).toMatch(/^2030-01-01T14/);
  });

  it("lets the operator's interval win", async () => {
    const { ingest, url } = await following(rss(['One'], '<ttl>45</ttl>'));
    await ingest.follow(url, { every: MINUTE });
    expect(ingest.untilNextPoll(url)).toBeLessThanOrEqual(MINUTE);
  });

  it('spaces the polls of one host', async () => {
    const site = await startSite({ '/a': rss(['A']), '/b': rss(['B']) });
    const ingest = await startIngest({ polling: { hostGap: '5s' } });
    await ingest.follow(site.url('/a'));
    await ingest.announce(site.url('/b'));
    await ingest.timeline.wait(4000);
    expect(site.hits('/b')).toBe(0);
    expect(titles(await ingest.wait(1000))).toEqual(['B']);
  });

  it('lets a hanging feed delay no other, even on its host', async () => {
    const site = await startSite({ '/hangs': () => {}, '/feed': rss(['One']) });
    const ingest = await startIngest({ limits: { requestTime: '1h' } });
    await ingest.announce(site.url('/hangs'));
    await ingest.announce(site.url('/feed'));
    const stepped = () => ingest.timeline.wait(0).then(() => titles(ingest.timeline.take(topics.articles)));
    await expect.poll(stepped, { timeout: 60_000 }).toEqual(['One']);
  });
});

describe('a failing feed', () => {
  it.each([
    [429, '7200', 2 * HOUR],
    [503, 'Tue, 01 Jan 2030 15:00:00 GMT', 3 * HOUR],
    [429, '9999999', 12 * HOUR],
  ])('obeys %i with Retry-After %s, capped, and across a restart', async (status, value, wait) => {
    const headers = { 'retry-after': value, date: 'Tue, 01 Jan 2030 12:00:00 GMT' };
    const { site, ingest, url } = await following({ status, headers });
    expect(ingest.untilNextPoll(url)).toBe(wait);
    await ingest.restart();
    await ingest.wait(wait - 1);
    expect(site.hits('/feed')).toBe(1);
    await ingest.wait(1);
    expect(site.hits('/feed')).toBe(2);
  });

  it('backs off to a cap, and comes back after a long outage', async () => {
    const { site, ingest, url } = await following({ status: 500 });
    const waits = [];
    for (let i = 0; i < 40; i++) {
      waits.push(ingest.untilNextPoll(url));
      await ingest.nextPoll(url);
    }
    expect(waits[1]).toBe(2 * waits[0]!);
    expect(Math.max(...waits)).toBe(HOUR);
    expect(ingest.status(url)).toMatchObject({ state: 'failing', failures: 41, problem: 'server-error' });

    site.routes['/feed'] = rss(['Back']);
    expect(titles(await ingest.nextPoll(url))).toEqual(['Back']);
    expect(ingest.status(url)).toMatchObject({ state: 'ok', failures: 0 });
    expect(ingest.status(url).error).toBeUndefined();
  });

  it('is gone after a day of 410s, and is still asked once a day', async () => {
    const { site, ingest, url } = await following({ status: 410 });
    expect(ingest.status(url)).toMatchObject({ state: 'failing', problem: 'gone' });
    for (let i = 0; i < 23; i++) await ingest.nextPoll(url);
    expect([ingest.status(url).state, ingest.untilNextPoll(url)]).toEqual(['gone', DAY]);
    site.routes['/feed'] = rss(['Back']);
    expect(titles(await ingest.nextPoll(url))).toEqual(['Back']);
  });

  const challenge =
    '<html><head><title>Just a moment...</title></head><body>Checking your browser</body></html>';
  it.each<[string, Route, string, RegExp]>([
    ['a challenge page', challenge, 'blocked', /check for human visitors/],
    ['403', { status: 403 }, 'blocked', /refuses access \(HTTP 403/],
    ['404', { status: 404 }, 'missing', /HTTP 404/],
    ['an empty answer', '', 'not-a-feed', /empty/],
    ['a dropped connection', ({ socket }) => void socket.destroy(), 'unreachable', /broke off/],
    [
      'a gzipped file that is a bomb',
      { body: gzipSync(Buffer.alloc(30e6, ' ')) },
      'over-limit',
      /limits.feedSize/,
    ],
  ])('names %s', async (_, route, problem, words) => {
    const { ingest, url } = await following(route);
    expect(ingest.status(url)).toMatchObject({
      state: 'failing',
      problem,
      error: expect.stringMatching(words),
    });
  });

  it('names a limit that a large feed passes while it is parsed in a thread', async () => {
    const items = Array.from({ length: 3000 }, (_, i) => `Headline number ${i}`);
    const { ingest, url } = await following(rss(items), { limits: { feedItems: 2999 } });
    expect(ingest.status(url)).toMatchObject({
      problem: 'over-limit',
      error: expect.stringMatching(/feedItems/),
    });
    expect(await ingest.restart({ limits: {} })).toHaveLength(3000);
  });
});

describe('a redirect', () => {
  it.each([
    [301, 1],
    [308, 1],
    [302, 2],
    [307, 2],
  ])('with %i leaves the old address %i request(s) in two polls', async (status, hits) => {
    const { site, ingest, url } = await following(redirect(status, '/new'), {}, { '/new': rss(['One']) });
    await ingest.nextPoll(url);
    expect([site.hits('/feed'), site.hits('/new')]).toEqual([hits, 2]);
    expect(ingest.status(url).movedTo).toBe(hits === 1 ? site.url('/new') : undefined);
  });

  it('is not kept when its target is no feed', async () => {
    const { site, ingest, url } = await following(
      rss(['One']),
      {},
      { '/parked': '<html><p>For sale</p></html>' },
    );
    site.routes['/feed'] = redirect(301, '/parked');
    await ingest.nextPoll(url);
    site.routes['/feed'] = rss(['Two']);
    expect(titles(await ingest.nextPoll(url))).toEqual(['Two']);
  });

  it('is given up when the new address keeps failing', async () => {
    const { site, ingest, url } = await following(redirect(301, '/new'), {}, { '/new': rss(['One']) });
    Object.assign(site.routes, { '/new': { status: 404 }, '/feed': rss(['Two']) });
    for (let i = 0; i < 5; i++) await ingest.nextPoll(url);
    expect(titles(await ingest.nextPoll(url))).toEqual(['Two']);
  });

  it('gives relative links their base', async () => {
    const feed = rss([{ title: 'One', link: 'one.html' }]);
    const { site, first } = await following(redirect(302, '/world/rss'), {}, { '/world/rss': feed });
    expect(first[0]!.url).toBe(site.url('/world/one.html'));
  });
});

it("finds a site's feed, and polls that from then on", async () => {
  const page = '<html><head><link rel="alternate" type="application/rss+xml" href="/news.xml"></head></html>';
  const { site, ingest, url, first } = await following(page, {}, { '/news.xml': rss(['One']) });
  await ingest.nextPoll(url);
  expect([titles(first), site.hits('/feed'), site.hits('/news.xml')]).toEqual([['One'], 1, 2]);
});

it('reads a gzipped file that is served as it is', async () => {
  const { first } = await following({
    body: gzipSync(rss(['One'])),
    headers: { 'content-type': 'application/gzip' },
  });
  expect(titles(first)).toEqual(['One']);
});

it('reads a file again when it changes, and says nothing while it does not', async () => {
  const file = join(temporaryFolder(), 'my feed.xml');
  const url = pathToFileURL(file).href;
  writeFileSync(file, rss(['One']));
  const ingest = await startIngest();
  expect(titles(await ingest.follow(url))).toEqual(['One']);
  ingest.status(url);
  await ingest.wait(2000);
  expect(ingest.timeline.take(topics.feedStatus)).toEqual([]);

  rmSync(file);
  await ingest.wait(2000);
  expect(ingest.status(url).error).toBe('there is no such file');
  writeFileSync(file, rss(['Two', 'One']));
  expect(titles(await ingest.wait(2000))).toEqual(['Two']);
});

it('polls once at each start when asked to, and goes on after a start without that', async () => {
  const { site, ingest } = await following(rss(['One']), { once: true });
  await ingest.restart();
  await ingest.wait(DAY);
  expect(site.hits('/feed')).toBe(2);
  await ingest.restart({ once: false });
  await ingest.wait(DAY);
  expect(site.hits('/feed')).toBe(4);
});

it('leaves nothing of a removed feed', async () => {
  const { site, ingest, url } = await following(rss(['One']), { fullText: {} }, { '/One': { status: 500 } });
  await ingest.follow(url, { removed: true });
  await ingest.wait(DAY);
  expect([site.hits('/feed'), site.hits('/One'), ingest.status(url)]).toEqual([1, 1, null]);
  expect(ingest.stateSize()).toBe(0);
});

it('counts feeds and polls by their health', async () => {
  const { site, ingest } = await following(rss(['One', 'Two']));
  await ingest.follow(site.url('/missing'));
  const metrics = await ingest.telemetry.metrics.metrics();
  for (const line of [
    'crosswire_feeds{state="ok"} 1',
    'crosswire_feeds{state="failing"} 1',
    'crosswire_feeds{state="gone"} 0',
    'crosswire_feed_polls_total{outcome="missing"} 1',
    'crosswire_feed_items_total{outcome="new"} 2',
  ]) {
    expect(metrics).toContain(line);
  }
});

it("holds a Retry-After for all of a host's feeds, also new ones and after a restart", async () => {
  const { site, ingest, url } = await following(
    rss(['One']),
    {},
    { '/b': rss(['Two']), '/c': rss(['Three']) },
  );
  const elsewhere = await startSite({ '/feed': rss(['Four']) });
  await ingest.follow(elsewhere.url('/feed'));
  site.routes['/b'] = { status: 429, headers: { 'retry-after': '7200' } };
  await ingest.follow(site.url('/b'));
  site.routes['/b'] = rss(['Two']);
  await ingest.follow(site.url('/c'));
  await ingest.wait(HOUR);
  await ingest.restart();
  await ingest.wait(HOUR - MINUTE);
  expect(site.requests).toHaveLength(2);
  expect(elsewhere.requests.length).toBeGreaterThan(1);
  expect(titles(await ingest.wait(MINUTE)).sort()).toEqual(['Three', 'Two']);
  expect(Date.parse(ingest.status(url).lastSuccess!)).toBe(ingest.timeline.now);
});

it.each([
  { 'cache-control': 'no-cache, max-age=3600' },
  { 'cache-control': 'max-age=3600, no-store' },
  { 'cache-control': 'no-cache', expires: 'Tue, 01 Jan 2036 00:00:00 GMT' },
  { pragma: 'no-cache', expires: 'Tue, 01 Jan 2036 00:00:00 GMT' },
])('polls no less often for %o', async (headers) => {
  const { ingest, url } = await following({ body: rss(['One']), headers });
  expect(ingest.untilNextPoll(url)).toBeLessThan(6 * MINUTE);
});
