import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { brotliCompressSync, createGzip, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { redirect, startSite } from '../../../test/support/site.ts';
import { isPrivateAddress } from './addresses.ts';
import { HttpClient, type HttpOptions } from './client.ts';
import { withLoginOf } from './login.ts';

const size = { bytes: 100_000, setting: 'limits.feedSize' };

function client(options: Partial<HttpOptions> = {}) {
  const http = new HttpClient({ limits: { requestTime: 60_000, redirects: 5 }, ...options });
  onTestFinished(() => http.close());
  return http;
}

it('says who it is', async () => {
  const site = await startSite({ '/': 'hello' });
  await client({ contact: 'desk@example.org' }).get(site.url(), { size });
  expect(site.requests[0]!.headers['user-agent']).toBe('crosswire/1 (news feed monitor; +desk@example.org)');
});

it.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('reads %s', async (encoding, compress) => {
  const site = await startSite({
    '/': { body: compress('hello'), headers: { 'content-encoding': encoding } },
  });
  expect(String((await client().get(site.url(), { size })).body)).toBe('hello');
});

it('sends a login to its own origin, and to no other', async () => {
  const other = await startSite({ '/': 'hello' });
  const site = await startSite({ '/': redirect(302, other.url()) });
  const reach = [site, other].map(({ port }) => `127.0.0.1:${port}`);
  await client().get(site.url().replace('//', '//me:p%40ss@'), { size, reach });
  expect(site.requests[0]!.headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  expect(other.requests[0]!.headers.authorization).toBeUndefined();
});

it('keeps a login through a redirect that spells out its own origin', async () => {
  const site = await startSite({ '/new': 'hello' });
  site.routes['/'] = redirect(301, site.url('/new'));
  const { movedTo } = await client().get(site.url().replace('//', '//me:p%40ss@'), { size });
  expect(site.requests[1]!.headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  expect(movedTo).toBe(site.url('/new').replace('//', '//me:p%40ss@'));
});

it.each([
  ['http://me:pw@a.example/', 'https://a.example/new', 'me'],
  ['https://me:pw@a.example/', 'https://you:pw@a.example/', 'you'],
  ['https://me:pw@a.example/', 'http://a.example/', ''],
  ['https://me:pw@a.example/', 'https://a.example:8443/', ''],
  ['https://me:pw@a.example/', 'https://www.a.example/', ''],
])('goes from %s to %s as "%s"', (from, to, user) => {
  expect(withLoginOf(new URL(from), new URL(to)).username).toBe(user);
});

it('asks once more when a connection is closed with no answer', async () => {
  const site = await startSite({
    '/': ({ socket }) => (site.hits('/') === 2 ? 'hello' : void socket.destroy()),
  });
  expect(String((await client().get(site.url(), { size })).body)).toBe('hello');
  await expect(client().get(site.url(), { size })).rejects.toThrow('broke off');
  expect(site.hits('/')).toBe(4);
});

describe('limits', () => {
  it.each(['identity', 'gzip'])('hangs up on a body that never ends (%s)', async (encoding) => {
    let closed: Promise<unknown> | undefined;
    const pour = (_: unknown, response: ServerResponse) => {
      closed = once(response, 'close');
      response.writeHead(200, { 'content-encoding': encoding });
      const sink = encoding === 'gzip' ? createGzip() : response;
      if (sink !== response) sink.pipe(response);
      const more = () => response.destroyed || sink.write(Buffer.alloc(1e6));
      sink.on('drain', more);
      more();
    };
    const site = await startSite({ '/': pour });
    await expect(client().get(site.url(), { size })).rejects.toThrow('larger than 100 kB (limits.feedSize)');
    await closed;
  });

  it.each([
    ['never answers', () => {}],
    [
      'drips its answer',
      (_: unknown, response: ServerResponse) => {
        const drip = setInterval(() => response.write('.'), 10);
        response.on('close', () => clearInterval(drip));
      },
    ],
  ])('gives up on a server that %s', async (_, route) => {
    const site = await startSite({ '/': route });
    const hasty = client({ limits: { requestTime: 200, redirects: 5 } });
    await expect(hasty.get(site.url(), { size })).rejects.toThrow('limits.requestTime');
  });

  it('follows five redirects, and no more', async () => {
    const site = await startSite({ '/': redirect(302, '/') });
    await expect(client().get(site.url(), { size })).rejects.toThrow('limits.redirects');
    expect(site.hits('/')).toBe(6);
  });
});

describe('the guard', () => {
  const refused = { problem: 'unsafe-address' };

  /** Two servers on one port, so that only the address decides which of them a name leads to. */
  async function twoSites() {
    const own = await startSite({ '/': 'own' });
    return {
      own,
      other: await startSite({ '/': 'other' }, '127.0.0.2', own.port),
      reach: [`127.0.0.1:${own.port}`],
    };
  }

  it.each(['127.0.0.2', '2130706434', '0x7f.2', '[::ffff:127.0.0.2]', 'other.test'])(
    'refuses %s',
    async (host) => {
      const { other, reach } = await twoSites();
      const http = client({ resolver: async () => ['127.0.0.2'] });
      await expect(http.get(`http://${host}:${other.port}/`, { size, reach })).rejects.toMatchObject(refused);
      expect(other.requests).toEqual([]);
    },
  );

  it('refuses another port of the host that was named', async () => {
    const other = await startSite({ '/': 'other' });
    const own = await startSite({ '/': 'own', '/away': redirect(302, other.url()) });
    const http = client();
    const { reach } = await http.get(own.url(), { size });
    await expect(http.get(own.url('/away'), { size })).rejects.toMatchObject(refused);
    await expect(http.get(other.url(), { size, reach })).rejects.toMatchObject(refused);
    expect(other.requests).toEqual([]);
  });

  it('connects only to the allowed one of the addresses of a name', async () => {
    const { own, reach } = await twoSites();
    const http = client({ resolver: async () => ['127.0.0.2', '127.0.0.1'] });
    expect(String((await http.get(`http://both.test:${own.port}/`, { size, reach })).body)).toBe('own');
  });

  it("refuses the feed's own name once it points elsewhere", async () => {
    const { own, other } = await twoSites();
    const url = `http://feed.test:${own.port}/`;
    const { reach } = await client({ resolver: async () => ['127.0.0.1'] }).get(url, { size });
    await expect(
      client({ resolver: async () => ['127.0.0.2'] }).get(url, { size, reach }),
    ).rejects.toMatchObject(refused);
    expect(other.requests).toEqual([]);
  });

  it('checks again when it connects, should the name have changed since the first look', async () => {
    const { own, other, reach } = await twoSites();
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const resolver = vi.fn(async () => ['127.0.0.2']);
    resolver.mockImplementationOnce(async () => {
      await Promise.resolve();
      // The first answer is forgotten before the socket asks.
      vi.advanceTimersByTime(20_000);
      return ['127.0.0.1'];
    });
    await expect(
      client({ resolver }).get(`http://feed.test:${own.port}/`, { size, reach }),
    ).rejects.toMatchObject(refused);
    expect([resolver.mock.calls.length, other.requests]).toEqual([2, []]);
  });

  it("does not lend the operator's open connection to a link", async () => {
    const { other, reach } = await twoSites();
    const http = client();
    await http.get(other.url(), { size });
    await expect(http.get(other.url(), { size, reach })).rejects.toMatchObject(refused);
    expect(other.hits('/')).toBe(1);
  });

  it('follows a redirect only over HTTP(S)', async () => {
    const site = await startSite({ '/': redirect(302, import.meta.url) });
    await expect(client().get(site.url(), { size })).rejects.toThrow('file: address is not followed');
  });

  it('tells private addresses from public ones', () => {
    const hidden = [
      '10.1.2.3',
      '172.31.0.1',
      '192.168.1.1',
      '169.254.0.1',
      '100.64.0.1',
      '0.0.0.0',
      '::1',
      'fd00::1',
      'fe80::1',
      '::ffff:10.0.0.1',
      '64:ff9b::a00:1',
    ];
    const open = ['172.32.0.1', '100.128.0.1', '2a00::1', '::ffff:172.32.0.1'];
    expect([...hidden, ...open].filter(isPrivateAddress)).toEqual(hidden);
  });
});

describe('with a proxy', () => {
  async function setUp() {
    const proxy = await startSite({ 'http://news.invalid/rss': 'by proxy' });
    for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, proxy.url());
    vi.stubEnv('no_proxy', 'elsewhere.invalid');
    onTestFinished(() => void vi.unstubAllEnvs());
    return { proxy, http: client({ resolver: () => Promise.reject(new Error('no such name')) }) };
  }

  it('leaves to it a name that only it can resolve', async () => {
    const { http } = await setUp();
    expect(String((await http.get('http://news.invalid/rss', { size })).body)).toBe('by proxy');
  });

  it('goes straight to a server on this machine', async () => {
    const { http, proxy } = await setUp();
    const site = await startSite({ '/': 'direct' });
    expect(String((await http.get(site.url(), { size })).body)).toBe('direct');
    expect(proxy.requests).toEqual([]);
  });

  it('does not ask it for a private address that it was redirected to', async () => {
    const { http, proxy } = await setUp();
    const inside = await startSite({ '/': 'private' });
    proxy.routes['http://news.invalid/rss'] = redirect(302, inside.url());
    await expect(http.get('http://news.invalid/rss', { size })).rejects.toMatchObject({
      problem: 'unsafe-address',
    });
    expect([proxy.requests.length, inside.requests.length]).toEqual([1, 0]);
  });
});
