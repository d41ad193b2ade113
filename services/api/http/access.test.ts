import { describe, expect, it } from 'vitest';
import { Secret } from '../../../libs/platform/settings/index.ts';
import { Keyring } from '../access/index.ts';
import { eventually, ORIGIN, openStore, serve } from '../fixtures/served.ts';

const TOKEN = 'a-token-of-some-length';
const token = new Secret(TOKEN);
const FORWARDED = { 'x-forwarded-for': '192.0.2.1' };

type Served = Awaited<ReturnType<typeof serve>>;
type Headers = Record<string, string>;

const tokenOf = ({ api }: Served, role: 'change' | 'read') => api.keyring.tokenFor(role)!.reveal();
const bearing = (given: string) => ({ authorization: `Bearer ${given}` });

/** The statuses of a reading and of a change. The change is of a feed that is not there. */
async function statuses({ request }: Served, headers: Headers = {}, origin = ORIGIN): Promise<number[]> {
  const change = { method: 'DELETE', headers };
  return [
    (await request(`${origin}/api/v1/stories`, { headers })).status,
    (await request(`${origin}/api/v1/feeds?url=https://example.org/rss`, change)).status,
  ];
}

async function signIn({ request }: Served, given: string): Promise<{ cookie: string }> {
  const { headers } = await request(`/?token=${given}`);
  return { cookie: headers.get('set-cookie')!.split(';')[0]! };
}

describe('with no token set', () => {
  it('lets this machine read, and nobody make a change without the token that it made', async () => {
    const served = await serve();
    expect(await statuses(served)).toEqual([200, 401]);
    expect(await statuses(served, served.bearer)).toEqual([200, 404]);
    const { paths }: any = await (await served.request('/openapi.json')).json();
    for (const [path, operations] of Object.entries<any>(paths)) {
      for (const method of Object.keys(operations).filter((each) => each !== 'get')) {
        expect((await served.request(path, { method })).status, path).toBe(401);
        expect(operations[method].security).toEqual([{ token: [] }]);
      }
    }
  });

  it('asks for a token wherever the request or the settings show another machine', async () => {
    const served = await serve();
    for (const name of ['Forwarded', 'Via', 'X-Forwarded-For', 'X-Forwarded-Proto', 'X-Real-IP'])
      expect(await statuses(served, { [name]: 'proxy' }), name).toEqual([401, 401]);
    expect(await statuses(served, {}, 'http://192.0.2.1:8470')).toEqual([401, 401]);
    for (const settings of [{ host: '0.0.0.0' }, { publicUrl: 'https://news.test' }])
      expect(await statuses(await serve(settings))).toEqual([401, 401]);
  });

  it('has one token for all copies that start at once, and another for another store', async () => {
    const store = openStore();
    const copies = await Promise.all([serve({ store }), serve({ store }), serve({ store })]);
    const tokens = [...copies, await serve({ store }), await serve()].map((copy) => tokenOf(copy, 'change'));
    expect(tokens.map((each) => each === tokens[0])).toEqual([true, true, true, true, false]);

    await copies[0].api.keyring.renew(store.runtime);
    const renewed = tokenOf(copies[0], 'change');
    expect(renewed).not.toBe(tokens[0]);
    await eventually(() => copies.map((copy) => tokenOf(copy, 'change'))).toEqual(copies.map(() => renewed));
  });
});

describe('a token', () => {
  it('that is set is asked for on every route, and ends the one that was made', async () => {
    const before = await serve();
    const served = await serve({ token, store: before.store });
    const paths = [
      '/',
      '/assets/main.js',
      '/api/v1/stories',
      '/api/v1/events',
      '/feed.atom',
      '/openapi.json',
    ];
    for (const path of paths)
      expect((await served.request(path, { headers: before.bearer })).status, path).toBe(401);
    const basic = { authorization: `Basic ${btoa(`anyone:${TOKEN}`)}` };
    expect((await served.request('/feed.atom', { headers: basic })).status).toBe(200);
  });

  it('that only reads makes no change, as a bearer or through its session', async () => {
    const readToken = new Secret('another-token-to-read');
    const [derived, set] = [await serve({ token }), await serve({ token, readToken })];
    for (const served of [derived, set]) {
      const reader = tokenOf(served, 'read');
      for (const headers of [bearing(reader), await signIn(served, reader)])
        expect(await statuses(served, headers)).toEqual([200, 403]);
    }
    expect(await statuses(set, bearing(tokenOf(derived, 'read')))).toEqual([401, 401]);
    expect(() => new Keyring({ token, readToken: token })).toThrow('could make changes');
  });
});

it("refuses another site's page, and a name that was pointed here", async () => {
  const served = await serve();
  const session = await signIn(served, tokenOf(served, 'change'));
  const asUser = (headers: Headers, origin?: string) => statuses(served, { ...session, ...headers }, origin);
  expect(await asUser({ origin: ORIGIN })).toEqual([200, 404]);
  expect(await asUser({}, 'http://localhost:1')).toEqual([200, 404]);
  expect(await asUser({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' })).toEqual([200, 403]);
  expect(await asUser({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' })).toEqual([403, 403]);
  for (const origin of ['https://other.test', 'http://127.0.0.1:9', 'null'])
    expect(await asUser({ origin })).toEqual([403, 403]);
  expect(await asUser({}, 'http://127.0.0.1.other.test')).toEqual([403, 403]);
  expect(await asUser(served.bearer, 'http://service.test')).toEqual([200, 404]);
});

describe('a session', () => {
  it('comes of a link or the form, which lead on to this site alone and without the token', async () => {
    const { request } = await serve({ token, publicUrl: 'https://news.test' });
    const post = (fields: Headers) =>
      request('/sign-in', { method: 'POST', body: new URLSearchParams(fields) });
    expect((await post({ token: 'wrong' })).headers.has('set-cookie')).toBe(false);
    expect((await post({ token: TOKEN, to: '//other.test' })).headers.get('location')).toBe('/');
    const { headers } = await request(`https://news.test/alerts?token=${TOKEN}&on=surge`);
    expect(headers.get('location')).toBe('/alerts?on=surge');
    expect(headers.get('set-cookie')).toMatch(/HttpOnly; Secure/);
    expect(await (await request('/?token=wrong-one')).text()).not.toContain('wrong-one');
  });

  it('cannot be lengthened', async () => {
    const served = await serve({ token });
    const { cookie } = await signIn(served, TOKEN);
    expect(await statuses(served, { cookie })).toEqual([200, 404]);
    expect(await statuses(served, { cookie: cookie.replace('.', '.9') })).toEqual([401, 401]);
  });

  it('ends at its sign-out, with the events that it follows, and no other does', async () => {
    const served = await serve();
    const [mine, other] = await Promise.all(
      [1, 2].map(async () => ({ ...FORWARDED, ...(await signIn(served, tokenOf(served, 'change'))) })),
    );
    const events = (await served.request('/api/v1/events', { headers: mine })).text();
    await served.request('/sign-out', { method: 'POST', headers: mine });
    await served.writer.write('s', ['Later news']);
    expect(await events).not.toContain('Later news');
    for (const copy of [served, await serve({ store: served.store })]) {
      expect(await statuses(copy, mine)).toEqual([401, 401]);
      expect(await statuses(copy, other)).toEqual([200, 404]);
    }
  });
});
