import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { parse } from 'csv-parse/sync';
import Parser from 'rss-parser';
import { describe, expect, it, onTestFinished } from 'vitest';
import { envelope, feedKey, topics } from '../../../libs/events/index.ts';
import { hoursAgo } from '../../../test/support/stories.ts';
import { eventually, ORIGIN, serve, serveWith } from '../fixtures/served.ts';

/** Reads server-sent events, no faster than they are asked for. */
function eventsOf(response: Response) {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => reader.cancel());
  let text = '';
  return async (count: number) => {
    const events = () => [...text.matchAll(/^id: (.*)\ndata: (.*)\n\n/gm)];
    while (events().length < count) text += (await reader.read()).value;
    return events().map(([, id, data]) => ({ id: id!, event: JSON.parse(data!) }));
  };
}

describe('server-sent events', () => {
  it('have a heartbeat for those who ask, which says what holds up the news', async () => {
    const { request } = await serve({ stalls: async () => ['cluster has stopped'] });
    async function firstBeat() {
      let text = '';
      const { body } = await request('/api/v1/events?heartbeat=true');
      for await (const chunk of body!.pipeThrough(new TextDecoderStream())) {
        text += chunk;
        const [, data] = /^event: heartbeat\ndata: (.*)\n\n/m.exec(text) ?? [];
        if (data) return JSON.parse(data);
      }
    }
    await eventually(firstBeat).toEqual({ stalls: ['cluster has stopped'] });
  });

  it('begin now, and resume from Last-Event-ID on any copy', async () => {
    const { request, writer, store } = await serveWith((writer) => writer.write('old', ['Old news']));
    const read = eventsOf(await request('/api/v1/events'));
    await writer.write('a', ['First']);
    const [first] = await read(1);
    expect(first!.event).toMatchObject({ type: 'crosswire.story.created', data: { id: 'a' } });

    await writer.write('a', ['Second']);
    await writer.alert('a', 'surge');
    const other = await serve({ store });
    const resumed = eventsOf(
      await other.request('/api/v1/events?brief=true', { headers: { 'last-event-id': first!.id } }),
    );
    const events = (await resumed(2)).map(({ event }) => [event.type, event.data]);
    expect(events).toEqual([
      ['crosswire.story.updated', undefined],
      ['crosswire.alert.fired', undefined],
    ]);
  });

  it('give each event once and in order to a client that has fallen far behind', async () => {
    const { request, writer, runtime, ids } = await serve();
    const read = eventsOf(await request('/api/v1/events'));
    const event = await writer.write('a', ['First']);
    await read(1);
    const names = Array.from({ length: 600 }, (_, index) => `e${index}`);
    await runtime.publish(
      topics.summaries,
      names.map((id) => ({ key: 'a', value: { ...event, id } })),
    );
    await writer.write('last', ['Last']);
    await eventually(ids).toContain('last');
    expect((await read(602)).map(({ event }) => event.id)).toEqual(['a.1', ...names, 'last.1']);
  });

  it('are refused past 200 clients, until one leaves', async () => {
    const { request } = await serve();
    const clients = await Promise.all(Array.from({ length: 200 }, () => request('/api/v1/events')));
    expect((await request('/api/v1/events')).status).toBe(503);
    await Promise.all(clients.map(({ body }) => body!.cancel()));
    const again = await request('/api/v1/events');
    expect(again.status).toBe(200);
    await again.body!.cancel();
  });
});

describe('changes', () => {
  it('adds and removes feeds of the web alone, and shows no login', async () => {
    const { post, get, request, bearer } = await serve();
    const added = await post('feeds', { url: 'https://me:secret@example.org/rss', country: 'qa' });
    expect(await added.json()).toMatchObject({
      url: 'https://example.org/rss',
      country: 'QA',
      state: 'waiting',
    });
    for (const url of ['file:///feed.xml', 'feed.xml'])
      expect((await post('feeds', { url })).status).toBe(400);
    const remove = () =>
      request('/api/v1/feeds?url=https://example.org/rss', { method: 'DELETE', headers: bearer });
    expect([(await remove()).status, (await remove()).status]).toEqual([200, 404]);
    expect((await get('feeds')).items).toEqual([]);
  });

  it('keeps a feed off private addresses, unless it was added at this machine', async () => {
    const { post, runtime } = await serve();
    await post('feeds', { url: 'https://example.org/far' }, { 'x-forwarded-for': '192.0.2.1' });
    await post('feeds', { url: 'https://example.org/near' });
    const reaches = [];
    for await (const { value } of runtime.read(topics.feeds, { follow: false })) reaches.push(value?.reach);
    expect(reaches).toEqual([[], undefined]);
  });

  it('refuses a body that is not JSON, or too long', async () => {
    const { post } = await serve();
    const asText = { 'content-type': 'text/plain' };
    expect((await post('feeds', { url: 'https://example.org/' }, asText)).status).toBe(415);
    expect((await post('feeds', { url: 'x'.repeat(70_000) })).status).toBe(413);
  });

  it('refuses a correction that cannot be obeyed', async () => {
    const { post } = await serveWith(async (writer) => {
      await writer.write('open', ['One']);
      await writer.write('closed', ['Two'], { status: 'closed' });
    });
    const answers = await Promise.all([
      ...['open', 'closed', 'none'].map((other) => post('stories/open/merge', { with: other })),
      ...['a1', 'a2'].map((articleId) => post('stories/open/detach', { articleId })),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([409, 409, 404, 409, 404]);
  });
});

describe('dead letters', () => {
  it('are listed with the latest first, and each whole one can be sent again once', async () => {
    const { get, post, runtime } = await serveWith(async (writer) => {
      await writer.setAside({ key: 'whole', time: hoursAgo(2), value: 'x'.repeat(5000) });
      await writer.setAside({ key: 'part', resendable: false });
    });
    expect(await get('dead-letters?limit=1')).toMatchObject({ total: 2, items: [{ key: 'part' }] });
    const [part, whole] = (await get('dead-letters')).items;
    expect(whole.excerpt).toHaveLength(2000);
    const resend = async ({ id }: any) => (await post(`dead-letters/${id}/resend`, {})).status;
    expect([await resend(part), await resend(whole), await resend(whole)]).toEqual([409, 202, 404]);
    expect(await get('dead-letters')).toEqual({ total: 1, items: [part] });
    const sent = [];
    for await (const { value } of runtime.read(topics.resent, { follow: false })) sent.push(value);
    expect(sent).toMatchObject([{ stage: 'embed', key: 'whole', value: 'x'.repeat(5000) }]);
  });

  it("show neither the login nor the key of a feed's address", async () => {
    const url = 'https://me:secret-word@wire.example/rss?lang=en&token=secret-key';
    const { get } = await serveWith((writer) =>
      writer.setAside({ key: feedKey(url), value: JSON.stringify({ url }), cause: `no good: ${url}` }),
    );
    const [letter] = (await get('dead-letters')).items;
    expect(JSON.stringify(letter)).not.toContain('secret');
    expect(JSON.parse(letter.excerpt).url).toContain('https://wire.example/rss?lang=en');
  });
});

describe('documents', () => {
  const title = '=HYPERLINK("x"), <b>bold</b> & [link](https://other.test)\u0001';
  const hostile = () =>
    serveWith((writer) =>
      writer.write('s', [{ title, source: '@Outlet', url: 'javascript:alert(1)' }, 'Plain']),
    );

  it('keep cells as text in CSV', async () => {
    const text = await (await (await hostile()).request('/api/v1/export?format=csv')).text();
    expect(parse(text, { columns: true, bom: true })).toMatchObject([
      { section: 'Summary', quote: `'${title.slice(0, -1)} `, source: "'@Outlet", url: '' },
      { section: 'What was checked' },
      { section: 'Articles' },
      { quote: 'Plain', url: 'https://example.org/a2', link: `${ORIGIN}/stories/s` },
      ...Array(4).fill({ story: '', section: 'About this file' }),
    ]);
  });

  it('keep markup as text in Markdown, and cite each quote', async () => {
    const text = await (await (await hostile()).request('/api/v1/stories/s/export')).text();
    expect(text).toContain(String.raw`\<b\>bold\</b\> \& \[link\](https\://other.test)`);
    expect(text).toContain('- “Plain” — [Outlet 2](<https://example.org/a2>), English');
    expect(text).not.toContain('javascript:');
  });

  it('say when a list is cut', async () => {
    const { request } = await serveWith(async (writer) => {
      for (const id of ['a', 'b', 'c']) await writer.write(id, [`News ${id}`]);
    });
    const nameOf = async (query: string) =>
      (await request(`/api/v1/export?${query}`)).headers.get('content-disposition');
    expect(await nameOf('format=csv&limit=2')).toContain('"crosswire-stories-first-2-of-3.csv"');
    expect(await nameOf('format=csv&limit=3')).toContain('"crosswire-stories.csv"');
    expect(await (await request('/api/v1/export?limit=2')).text()).toMatch(/^The first 2 of 3 stories/);
  });

  it.each(['md', 'csv'])('state in %s the filter, the cut and what "only" means', async (format) => {
    const { request } = await serveWith(async (writer) => {
      for (const id of ['a', 'b']) await writer.write(id, [{ title: `Ferry ${id}`, lang: 'fr' }]);
    });
    const text = await (await request(`/api/v1/export?format=${format}&limit=1&lang=fr,ar&q=ferry`)).text();
    expect(text).toContain('The first 1 of 2 stories');
    expect(text).toContain('Filter: language: French, Arabic; search: “ferry”.');
    const one = await (await request(`/api/v1/stories/a/export?format=${format}`)).text();
    for (const file of [text, one]) expect(file).toContain('“Only” and “not in” speak of the articles under');
  });

  it('give Atom that a feed reader parses', async () => {
    const { items } = await new Parser().parseString(
      await (await (await hostile()).request('/feed.atom')).text(),
    );
    expect(items).toMatchObject([{ title: `${title.slice(0, -1)} `, link: `${ORIGIN}/stories/s` }]);
    expect(items[0]!.content).not.toMatch(/<b>|javascript:/);
  });

  it('let no control character through, and no direction past the end of its text', async () => {
    const { request, api } = await serveWith((writer) =>
      writer.write('s', [{ title: 'Ferry\u001b[2J\u0007\u0000 \u202esinks', source: '\u2067Ledger' }]),
    );
    const paths = ['/api/v1/export?format=md', '/api/v1/export?format=csv', '/feed.atom'];
    const texts = await Promise.all(paths.map(async (path) => (await request(path)).text()));
    for (const text of [...texts, await api.newsMetrics.metrics()]) {
      expect(text).toContain('\u202bsinks\u202c');
      expect(text).not.toMatch(/[^\P{Cc}\r\n]|\u202e|\u2067Ledger(?!\u2069)/u);
    }
  });

  it('give a valid OpenAPI document, which the answers fit', async () => {
    const { request, post, get, runtime } = await serveWith(async (writer) => {
      const entities = [{ id: 's', name: 'Sela', spellings: ['Sela'] }];
      await writer.write('s', ['News'], {
        about: { topic: 'sport', routine: false, countries: ['QA'], entities },
      });
      await writer.alert('s', 'new-story');
      await writer.setAside();
    });
    await post('feeds', { url: 'https://example.org/rss' });
    await post('watches', { name: 's', query: 'news' });
    const event = {
      ...envelope('s', 'daily', 0),
      type: 'crosswire.briefing.made',
      data: await get('briefing'),
    };
    const value: any = { kind: 'period', event, to: [], coveredUntil: event.time };
    await runtime.publish(topics.briefings, [{ key: 'daily/s', value }]);
    const document: any = await (await request('/openapi.json')).json();
    expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });

    const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api');
    const withJson = Object.entries<any>(document.paths).flatMap(([path, { get }]) => {
      const schema = get?.responses[200].content['application/json']?.schema;
      const asked = path.replace(/\{\w+\}/, 's').replace('preview', 'preview?q=news');
      return schema ? [[asked, schema.$ref ? `api${schema.$ref}` : schema] as const] : [];
    });
    expect(withJson.length).toBeGreaterThanOrEqual(16);
    for (const [path, schema] of withJson) {
      ajv.validate(schema, await (await request(path)).json());
      expect(ajv.errors, path).toBeNull();
    }
  });
});
