import { describe, expect, it } from 'vitest';
import { topics } from '../../../libs/events/index.ts';
import { rss, startSite } from '../../../test/support/site.ts';
import { serve } from '../fixtures/served.ts';

const FROM_AFAR = { 'x-forwarded-for': '192.0.2.1' };
const withLogin = (url: string, password: string) => url.replace('//', `//me:${password}@`);

async function setUp() {
  const served = await serve();
  const site = await startSite({
    '/': '<html><head><link rel="alternate" type="application/rss+xml" href="/rss"></head><body>News</body></html>',
    '/about': '<html><body><p>About us</p></body></html>',
    '/rss': rss(['Ferry runs aground', 'Bank holds its rate']),
    '/private': ({ headers }) =>
      headers.authorization === `Basic ${btoa('me:right')}` ? rss(['Scoop']) : { status: 401 },
  });
  return {
    ...served,
    site,
    check: async (url: string, headers = {}): Promise<any> =>
      (await served.post('feeds/check', { url }, headers)).json(),
    put: (url: string, body: object, headers = {}) =>
      served.request(`/api/v1/feeds?${new URLSearchParams({ url })}`, {
        method: 'PUT',
        body: JSON.stringify(body),
        headers: { 'content-type': 'application/json', ...served.bearer, ...headers },
      }),
    /** As ingest gets them. */
    async polled() {
      const feeds = new Map();
      for await (const { key, value } of served.runtime.read(topics.feeds, { follow: false }))
        feeds.set(key, value);
      return [...feeds.values()].filter((feed) => feed && !feed.removed);
    },
  };
}

describe('a check', () => {
  it('says what it found, and adds nothing', async () => {
    const { check, site, polled } = await setUp();
    const found = {
      result: 'found',
      title: 'The Courier',
      items: 2,
      headlines: ['Ferry runs aground', 'Bank holds its rate'],
    };
    expect(await check(site.url('/rss'))).toEqual(found);
    expect(await check(site.url('/'))).toEqual({ ...found, readFrom: site.url('/rss') });
    expect(await check(site.url('/about'))).toMatchObject({
      result: 'not-a-feed',
      error: 'it is a web page, and it names no feed',
    });
    expect(await check(site.url('/typo'))).toMatchObject({ result: 'unreadable', problem: 'missing' });
    expect(await polled()).toEqual([]);
  });

  it("knows a feed that is there, also by its site's address; a plain POST asks nobody", async () => {
    const { check, post, site } = await setUp();
    await post('feeds', { url: site.url('/rss'), name: 'Courier' });
    const there = { result: 'already-there', feed: { name: 'Courier' } };
    expect(await check(site.url('/rss'))).toMatchObject(there);
    expect(site.requests).toEqual([]);
    expect(await check(site.url('/'))).toMatchObject(there);
  });

  it('keeps a visitor from afar off private addresses, and anyone off files', async () => {
    const { check, post, site } = await setUp();
    expect(await check(site.url('/rss'), FROM_AFAR)).toMatchObject({
      result: 'unreadable',
      problem: 'unsafe-address',
    });
    expect((await post('feeds/check', { url: site.url('/rss') }, { authorization: '' })).status).toBe(401);
    expect((await post('feeds/check', { url: import.meta.url })).status).toBe(400);
    expect(site.requests).toEqual([]);
  });

  it('tries a new login, which then takes the place of the old', async () => {
    const { check, post, get, site, polled } = await setUp();
    const [wrong, right] = ['wrong', 'right'].map((word) => withLogin(site.url('/private'), word)) as [
      string,
      string,
    ];
    expect(await check(wrong)).toMatchObject({ result: 'unreadable', problem: 'blocked' });
    await post('feeds', { url: wrong, country: 'QA' });
    const checked = await check(right);
    expect(checked).toMatchObject({ result: 'found', feed: { url: site.url('/private') } });
    expect(JSON.stringify(checked)).not.toMatch(/right|wrong/);
    await post('feeds', { url: right });
    expect((await get('feeds')).items).toMatchObject([
      { url: site.url('/private'), country: 'QA', hasLogin: true },
    ]);
    expect(await polled()).toMatchObject([{ url: right }]);
  });

  it.each(['/private', '/private?key=sesame'])(
    'keeps the login when %s is given again without one',
    async (path) => {
      const { check, post, site, polled } = await setUp();
      const url = withLogin(site.url(path), 'right');
      await post('feeds', { url });
      expect(await check(site.url(path))).toMatchObject({ result: 'already-there' });
      await post('feeds', { url: site.url(path), country: 'QA' });
      expect(await polled()).toMatchObject([{ url, country: 'QA' }]);
    },
  );
});

describe('an edit', () => {
  it('takes back what the list gives, with the secrets that it hides, and clears what is left out', async () => {
    const { post, put, site, polled } = await setUp();
    const url = withLogin(site.url('/rss?key=sesame'), 'right');
    const row: any = await (await post('feeds', { url, country: 'QA', every: '90s', tags: ['gulf'] })).json();
    expect(row.settings).toEqual({ country: 'QA', every: '90s', tags: ['gulf'] });
    await put(row.url, { url: row.url, ...row.settings, tags: undefined, name: 'Courier' });
    expect(await polled()).toEqual([
      { url, name: 'Courier', country: 'QA', every: 90_000, origin: 'added', added: expect.any(String) },
    ]);
    await put(row.url, { url: withLogin(row.url, 'newer') });
    expect(await polled()).toMatchObject([{ url: url.replace('right', 'newer') }]);
  });

  it('keeps a login on its host alone, and confines a new address from afar', async () => {
    const { post, put, site, polled } = await setUp();
    const other = await startSite();
    await post('feeds', { url: withLogin(site.url('/old'), 'right') });
    await put(site.url('/old'), { url: site.url('/new') });
    expect(await polled()).toMatchObject([{ url: withLogin(site.url('/new'), 'right') }]);
    await put(site.url('/new'), { url: other.url('/rss') }, FROM_AFAR);
    expect(await polled()).toMatchObject([{ url: other.url('/rss'), reach: [] }]);
  });

  it('is refused for an unknown feed, a taken address, a file and a hidden key', async () => {
    const { post, put, site, polled } = await setUp();
    for (const path of ['/a', '/b']) await post('feeds', { url: site.url(path) });
    const before = await polled();
    const statuses = [(await put(site.url('/c'), { url: site.url('/d') })).status];
    for (const url of [site.url('/b'), import.meta.url, site.url('/c?key=hidden-1f0c')])
      statuses.push((await put(site.url('/a'), { url })).status);
    expect(statuses).toEqual([404, 409, 400, 400]);
    expect(await polled()).toEqual(before);
  });
});
