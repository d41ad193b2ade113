import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { toTime } from '../../libs/events/index.ts';
import { Names } from '../../libs/news/subjects/index.ts';
import { describeWithModel, sharedEncoder } from '../../test/support/model.ts';
import type { StoryWriter } from '../../test/support/stories.ts';
import { eventually, serve, serveWith } from './fixtures/served.ts';

const ZELENSKY = { id: new Names().idsOf('Zelensky')[0], name: 'Zelensky', spellings: ['Зеленский'] };

async function news(writer: StoryWriter) {
  const write = (id: string, day: number, articles: object[], about: object) =>
    writer.write(
      id,
      articles.map((article) => ({ ...article, published: `2020-03-0${day}T23:00:00.000Z` })),
      { about: { routine: false, countries: [], entities: [], ...about } },
    );
  const visit = { title: 'Зеленский посетил порт', lang: 'ru' };
  await write('visit', 3, [visit, visit, visit], {
    topic: 'politics',
    countries: ['UA'],
    entities: [ZELENSKY],
  });
  await write('coach', 2, [{ title: 'Coach Zielinski leaves the club', source: 'Kick' }], { topic: 'sport' });
  await write('police', 2, [{ title: 'Cop arrested at the port' }], { topic: 'crime', countries: ['UA'] });
  await write('stars', 1, [{ title: 'Your horoscope: a day in port' }], {
    topic: 'lifestyle',
    routine: true,
  });
}

async function desk(options = {}) {
  const served = await serveWith(news, options);
  const send = (method: string, path: string, body?: unknown) =>
    served.request(`/api/v1/${path}`, {
      method,
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json', ...served.bearer },
    });
  return { ...served, send };
}

const refusal = async (response: Response) => `${response.status} ${((await response.json()) as any).error}`;

describe('a list', () => {
  it('leaves out routine and muted stories only when asked, as do its facets, files and the alerts', async () => {
    const { ids, get, post, send, request, writer } = await desk();
    for (const id of ['visit', 'police', 'police', 'police']) await writer.alert(id, 'new-story');
    await post('mutes', { of: 'topic', value: 'Crime' });
    await post('mutes', { of: 'outlet', value: 'kick' });
    expect(await ids()).toHaveLength(4);
    expect(await ids('routine=false&muted=false')).toEqual(['visit']);
    expect(await ids('routine=false&q=is:routine')).toEqual(['stars']);
    expect(await get('facets?muted=false')).toEqual({
      total: 2,
      topics: [
        { value: 'lifestyle', count: 1 },
        { value: 'politics', count: 1 },
      ],
      countries: [{ value: 'UA', count: 1 }],
      entities: [{ id: ZELENSKY.id, name: 'Zelensky', count: 1 }],
      languages: [
        { value: 'en', count: 1 },
        { value: 'ru', count: 1 },
      ],
      tags: [],
    });
    for (const path of ['/feed.atom', '/api/v1/export']) {
      const text = await (await request(`${path}?q=place:Ukraine&muted=false`)).text();
      expect([text.includes('посетил'), text.includes('arrested')]).toEqual([true, false]);
    }
    await eventually(async () => (await get('alerts')).items).toHaveLength(4);
    expect(await get('alerts?muted=false&limit=1')).toMatchObject({
      items: [{ data: { storyId: 'visit' } }],
      next: null,
    });

    await post('mutes', { of: 'entity', value: 'Зеленский' });
    expect(await ids('muted=false')).toEqual(['stars']);
    expect((await send('DELETE', 'mutes?of=entity&value=Zelensky')).status).toBe(200);
    expect(await ids('muted=false')).toEqual(['visit', 'stars']);
  });

  it('puts a story about a name before a larger one that mentions it', async () => {
    const others = ['nato', 'g7'].map((id) => ({ id, name: id, spellings: [] }));
    const { ids } = await serveWith(async (writer) => {
      const write = (id: string, count: number, entities: object[], countries: string[]) =>
        writer.write(id, Array(count).fill({ title: 'Talks in Portugal' }), {
          about: { routine: false, countries, entities },
        });
      await write('about', 1, [ZELENSKY], ['PT']);
      await write('mention', 6, [...others, ZELENSKY], ['US']);
    });
    for (const q of ['Zelensky', 'entity:Зеленский', 'Portugal'])
      expect(await ids(`q=${q}`)).toEqual(['about', 'mention']);
    for (const query of ['q=talks', 'q=Zelensky&sort=publishers'])
      expect(await ids(query)).toEqual(['mention', 'about']);
  });

  it("lifts one person's mute and not their namesake's", async () => {
    const { get, post, send } = await desk();
    for (const value of ['Marta Brenovik', 'Viktor Brenovik']) await post('mutes', { of: 'entity', value });
    await send('DELETE', 'mutes?of=entity&value=Марта Бреновик');
    expect((await get('mutes')).items).toEqual([{ of: 'entity', value: 'Viktor Brenovik' }]);
  });

  it('refuses a bad query wherever it is given', async () => {
    const { request } = await serve();
    for (const path of [
      '/api/v1/stories',
      '/api/v1/facets',
      '/api/v1/export',
      '/api/v1/preview',
      '/feed.atom',
    ])
      expect(await refusal(await request(`${path}?q=topic:sprot`))).toMatch(/^400 the query has topic:sprot/);
  });
});

it('finds an entity by its name in any script, or by the start of a spelling', async () => {
  const { get, request } = await desk();
  for (const q of ['', 'Zelenskyy', 'زيلينسكي', 'зеле'])
    expect((await get(`entities?q=${q}`)).items, q).toEqual([{ ...ZELENSKY, count: 1 }]);
  expect((await get('entities?q=lensky')).items).toEqual([]);
  expect((await get(`entities/${ZELENSKY.id}?days=1`)).timeline).toEqual([
    { date: '2020-03-03', stories: 1 },
  ]);
  expect((await request('/api/v1/entities/nobody')).status).toBe(404);
});

describe('a watch', () => {
  it('is previewed, and then has its stories, a timeline, a feed and what is new, on every copy', async () => {
    const { get, post, request, writer, store } = await desk();
    const other = await serve({ store });
    const query = 'port OR Zelensky';
    expect(await get(`preview?q=${query}&days=2`)).toMatchObject({
      total: 2,
      alerts: 1,
      items: [{ id: 'visit' }, {}],
    });
    const saved: any = await (await post('watches', { name: 'Ports & <ships>', query, alerts: {} })).json();
    expect(saved.alerts).toEqual({ to: [], minPublishers: 3 });
    const name = encodeURIComponent('ports & <SHIPS>');
    await eventually(async () => (await other.get('watches')).items).toEqual([saved]);
    expect(await other.ids(`watch=${name}`)).toEqual(['visit', 'police', 'stars']);
    expect((await get(`watches/${name}?days=3&timeZone=Asia/Tokyo`)).timeline).toEqual([
      { date: '2020-03-02', stories: 0 },
      { date: '2020-03-03', stories: 1 },
      { date: '2020-03-04', stories: 1 },
    ]);
    const feed = await (await request(saved.feed)).text();
    expect(feed).toContain('Ports &amp; &lt;ships&gt;');
    expect(feed.match(/<entry>/g)).toHaveLength(2);

    const since = toTime(Date.now());
    await sleep(5);
    await writer.write('police', [], { status: 'closed' });
    await writer.write('visit', ['The visit ends']);
    await writer.write('strike', ['Port strike begins']);
    await eventually(async () => (await get(`watches?since=${since}`)).items).toMatchObject([
      { total: 3, new: 1, grown: 2 },
    ]);
    expect((await get(`stories?watch=${name}&newSince=${since}`)).items).toMatchObject([{ id: 'strike' }]);
  });

  it('begins anew only when more stories could alert', async () => {
    const { send, get } = await desk({ destinations: { chat: {} } });
    const put = async (body: object) => {
      await sleep(5);
      return ((await (await send('PUT', 'watches/a', body)).json()) as any).saved;
    };
    const times = [
      await put({ query: 'port' }),
      await put({ query: 'port', alerts: {} }),
      await put({ query: 'port', alerts: { to: ['chat'], minPublishers: 4 } }),
      await put({ query: 'port', alerts: { minPublishers: 1 } }),
      await put({ query: 'harbour', alerts: { minPublishers: 1 } }),
    ];
    expect(times.map((time, at) => time !== times[at - 1])).toEqual([true, true, false, true, true]);
    await put({ name: 'b/c', query: 'harbour' });
    expect((await get('watches')).items).toMatchObject([{ name: 'b/c' }]);
    expect(await (await send('DELETE', 'watches/b%2Fc')).json()).toMatchObject({ items: [] });
  });

  it('is refused with its cause, and nothing is lost', async () => {
    const { post, send, get, request } = await desk({ limits: { watches: 2, mutes: 1 } });
    const statuses = await Promise.all(
      ['a', 'A', 'b', 'c'].map(async (name) => (await post('watches', { name, query: name })).status),
    );
    expect(statuses).toEqual([201, 409, 201, 400]);
    await post('mutes', { of: 'topic', value: 'sport' });
    for (const [response, cause] of [
      [
        post('watches', { name: 'c', query: 'c' }),
        '400 there are 2 watches, the most that limits.watches allows',
      ],
      [post('mutes', { of: 'topic', value: 'crime' }), 'limits.mutes'],
      [post('mutes', { of: 'topic', value: 'sprot' }), 'expected one of politics'],
      [post('watches', { name: 'two\nlines', query: 'c' }), 'expected one line'],
      [send('PUT', 'watches/a', { query: '(' }), '400 the query has'],
      [
        send('PUT', 'watches/a', { query: 'c', alerts: { to: ['chat'] } }),
        '400 no destination is named chat',
      ],
      [send('PUT', 'watches/a', { name: 'B', query: 'c' }), '409 there is a watch named B'],
      [send('DELETE', 'watches/c'), '404 there is no watch named c'],
      [request('/api/v1/stories?watch=c'), '400 there is no watch named c'],
      [request('/api/v1/watches/a', { method: 'PUT' }), '401'],
    ] as const)
      expect(await refusal(await response)).toContain(cause);
    expect((await get('watches')).items).toMatchObject([{ query: 'a' }, { query: 'b' }]);
  });
});

describeWithModel('with the model', () => {
  it('a name finds only its own stories, nonsense none, and a description those that mean it', async () => {
    const { ids, get } = await desk({ encoder: await sharedEncoder() });
    await eventually(async () => (await get('stories?q=ships')).unencoded).toBe(0);
    const expected = {
      Zelensky: ['visit'],
      COP29: [],
      asdfghjkl: [],
      'a police officer is detained': ['police'],
      'a police officer is detained -topic:crime': [],
    };
    for (const [q, found] of Object.entries(expected)) expect(await ids(`q=${q}`), q).toEqual(found);
  });
});
