import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { partKey, topics } from '../../libs/events/index.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { describeWithModel, sharedEncoder } from '../../test/support/model.ts';
import { hoursAgo, type StoryWriter } from '../../test/support/stories.ts';
import { eventually, serve, serveWith } from './fixtures/served.ts';
import { openCache } from './model/format.ts';

async function news(writer: StoryWriter) {
  const ferry = [
    { title: 'Ferry capsizes off Vesna', country: 'GB' },
    { title: 'Naufrage près de Vesna : les équipes cherchent des survivants', lang: 'fr', country: 'FR' },
    { title: '维斯纳附近渡轮倾覆', lang: 'zh' },
    { title: 'غرق العبّارة قبالة فيسنا', lang: 'ar' },
  ];
  await writer.write(
    'ferry',
    ferry.map((article) => ({ ...article, published: hoursAgo(6) })),
  );
  await writer.write('chess', ['Teenager wins the chess final']);
  const old = {
    title: 'El volcán entra en erupción y cubre la isla de ceniza',
    lang: 'es',
    published: hoursAgo(100),
  };
  await writer.write('volcano', [old, old, old, old, old], { status: 'closed' });
}

describe('the list of stories', () => {
  it('ranks by coverage and recency, and filters', async () => {
    const { ids } = await serveWith(news);
    const expected = {
      '': ['ferry', 'chess', 'volcano'],
      'sort=latest': ['chess', 'ferry', 'volcano'],
      'sort=publishers': ['volcano', 'ferry', 'chess'],
      'lang=ZH,es': ['ferry', 'volcano'],
      'lang=zh&lang=es&q=': ['ferry', 'volcano'],
      'notLang=en': ['volcano'],
      'country=fr': ['ferry'],
      [`since=${hoursAgo(3)}`]: ['chess'],
      [`until=${hoursAgo(100).slice(0, 10)}`]: ['volcano'],
      [`changedSince=${hoursAgo(-1)}`]: [],
      'minPublishers=5': ['volcano'],
      'minLanguages=2': ['ferry'],
      'status=closed': ['volcano'],
    };
    for (const [query, found] of Object.entries(expected)) expect(await ids(query), query).toEqual(found);
  });

  it('goes on from its cursor, whatever has arrived since', async () => {
    const { get, ids, writer } = await serveWith(news);
    const first = await get('stories?limit=2');
    expect(first).toMatchObject({
      total: 3,
      items: [{ articleCount: 4, countries: ['FR', 'GB'] }, {}],
    });
    await writer.write('late', ['Late news', 'Later news']);
    await eventually(ids).toContain('late');
    expect(await get(`stories?limit=2&cursor=${first.next}`)).toMatchObject({
      items: [{ id: 'volcano' }],
      next: null,
    });
  });

  it('offers only countries that it can be filtered by', async () => {
    const reports = ['United States', 'fr', 'Middle Earth'].map((country) => ({ title: country, country }));
    const { get, ids } = await serveWith(async (writer) => void (await writer.write('summit', reports)));
    expect((await get('overview')).countries).toEqual({ FR: 1, US: 1 });
    expect(await ids('country=US')).toEqual(['summit']);
  });

  it.each(['limit=0', 'cursor=x', 'since=yesterday', 'language=fr', 'country=France'])(
    'refuses %s',
    async (query) => {
      const response = await (await serve()).request(`/api/v1/stories?${query}`);
      expect(response.status).toBe(400);
      expect(await response.text()).toContain(query.split('=')[0]);
    },
  );
});

describe('search by words', () => {
  it('finds any script, inflection, letter case and spelling of accents', async () => {
    const { ids, get } = await serveWith(news);
    const search = (q: string) => ids(`q=${encodeURIComponent(q)}`);
    for (const q of [
      'FERRIES',
      'the capsized ferry',
      'equipes',
      '渡轮',
      '轮',
      '维斯纳 倾覆',
      'العبارة',
      '"off Vesna"',
    ]) {
      expect(await search(q), q).toEqual(['ferry']);
    }
    for (const q of ['ferry chess', '轮渡', '"Vesna off"', '?!']) expect(await search(q), q).toEqual([]);
    expect(await ids('q=volcan&lang=fr')).toEqual([]);
    expect(await get('stories?q=volcan')).toMatchObject({
      searchedBy: ['words'],
      items: [{ foundBy: 'words' }],
    });
  });

  it('answers or refuses any text, of which none reaches the index as syntax', async () => {
    const { request } = await serveWith(news);
    const piece = fc.oneof(
      fc.constantFrom('"', '*', ' OR ', 'NEAR(', 'text:', '^', '\0', 'ـ'),
      fc.string({ unit: 'grapheme', maxLength: 3 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
        const response = await request(`/api/v1/stories?q=${encodeURIComponent(pieces.join(''))}`);
        if (response.status !== 200) expect(await response.text()).toMatch(/^\{"error":"the query /);
      }),
    );
  });
});

describeWithModel('search by meaning', () => {
  it('finds a story in a language that the query is not in, and keeps its vector over a restart', async () => {
    const encoder = await sharedEncoder();
    const { get, store, folder, close } = await serveWith(news, { encoder });
    const found = {
      searchedBy: ['words', 'meaning'],
      unencoded: 0,
      items: [{ id: 'volcano', foundBy: 'meaning' }],
    };
    await eventually(() => get('stories?q=volcanic+ash+eruption')).toMatchObject(found);
    expect((await get('stories?q=volcanic+ash+eruption&by=words')).items).toEqual([]);
    close();
    expect(
      await (await serve({ store, folder, encoder })).get('stories?q=volcanic+ash+eruption'),
    ).toMatchObject(found);
  });
});

describe('a story', () => {
  it('comes whole, with its revisions', async () => {
    const { get } = await serveWith(async (writer) => {
      await news(writer);
      await writer.write('chess', [{ title: 'Finale d’échecs', lang: 'fr' }]);
    });
    expect(await get('stories/chess')).toMatchObject({
      revision: 2,
      trimmed: false,
      articles: [{}, { lang: 'fr' }],
    });
    const latest = await get('stories/chess/revisions?limit=1');
    expect(latest.items).toMatchObject([{ revision: 2, changes: { languagesJoined: ['fr'] } }]);
    expect(await get(`stories/chess/revisions?cursor=${latest.next}`)).toMatchObject({
      items: [{ revision: 1 }],
      next: null,
    });
  });

  it('redirects to the last survivor of its merges, which gains its alerts', async () => {
    const { request, ids, get } = await serveWith(async (writer) => {
      for (const id of ['a', 'b', 'c']) await writer.write(id, [`Story ${id}`]);
      await writer.alert('a', 'new-story');
      await writer.merge('a', 'b');
      await writer.merge('b', 'c');
    });
    const response = await request('/api/v1/stories/a/revisions?limit=1');
    expect([response.status, response.headers.get('location')]).toEqual([
      308,
      '/api/v1/stories/c/revisions?limit=1',
    ]);
    expect(await ids('q=story')).toEqual(['c']);
    expect((await get('alerts?story=c')).items).toHaveLength(1);
    expect((await request('/api/v1/stories/d')).status).toBe(404);
  });

  it('gives a storyline in order of date, through merges, and past a story that is gone', async () => {
    const { get, writer } = await serveWith(async (writer) => {
      const follows = { start: ['gone'], middle: ['start'], aside: ['start'], end: ['middle'], whole: [] };
      for (const [day, [id, earlier]] of Object.entries(follows).entries())
        await writer.write(id, [`Story ${id}`], {
          follows: earlier,
          openedAt: `2030-03-1${day}T00:00:00.000Z`,
        });
    });
    const line = (id: string) => async () => (await get(`stories/${id}/storyline`)).items.map(({ id }) => id);
    expect(await line('middle')()).toEqual(['start', 'middle', 'end']);
    expect(await line('start')()).toEqual(expect.arrayContaining(['start', 'middle', 'aside']));
    expect(await line('whole')()).toEqual(['whole']);
    await writer.merge('middle', 'whole');
    await eventually(line('end')).toEqual(expect.arrayContaining(['whole', 'end']));
    expect(await line('whole')()).toContain('end');
  });

  it('keeps the most reported of many sequels in a storyline', async () => {
    const { get } = await serveWith(async (writer) => {
      await writer.write('vote', ['Selwick votes']);
      for (let n = 0; n < 25; n++) await writer.write(`aside${n}`, ['A reaction'], { follows: ['vote'] });
      await writer.write('winner', ['Venn wins', 'Venn has won'], { follows: ['vote'] });
    });
    expect((await get('stories/vote/storyline')).items.map(({ id }) => id)).toContain('winner');
  });

  it('names the stories that it split from and into, through later merges', async () => {
    const { get, request, writer } = await serveWith(async (writer) => {
      await writer.write('part', ['Bridge opens'], { splitFrom: 'old' });
      for (const id of ['old', 'large']) await writer.write(id, [`Story ${id}`]);
    });
    const splits = (id: string) => async () => (await get(`stories/${id}`)).splits;
    const part = { id: 'part', title: { en: { text: 'Bridge opens' } } };
    expect(await get('stories/part')).toMatchObject({
      splitFrom: 'old',
      splits: { from: { id: 'old' }, into: [] },
    });
    expect(await splits('old')()).toMatchObject({ into: [part] });
    for (const format of ['md', 'csv']) {
      const text = async (id: string) =>
        (await request(`/api/v1/stories/${id}/export?format=${format}`)).text();
      expect(await text('part')).toContain('Split from story old: Story old');
      expect(await text('old')).toContain('Split off as story part: Bridge opens');
    }
    await writer.merge('old', 'large');
    await eventually(splits('large')).toMatchObject({ into: [part] });
    expect(await splits('part')()).toMatchObject({ from: { id: 'large' } });
    await writer.merge('large', 'part');
    await eventually(splits('part')).toEqual({ into: [] });
  });
});

describe('the read model', () => {
  it('keeps nothing of a story whose parts were removed', async () => {
    const { writer, ids, folder, close } = await serveWith(news);
    await writer.merge('chess', 'ferry');
    for (const id of ['chess', 'ferry', 'volcano']) await writer.expire(id);
    await eventually(ids).toEqual([]);
    close();
    const { file, close: release } = openCache(folder, silentTelemetry().log);
    for (const table of ['parts', 'owners', 'terms', 'stories', 'aliases', 'revisions']) {
      expect(file.prepare(`SELECT count(*) FROM ${table}`).get(), table).toEqual([0]);
    }
    release();
  });

  it('follows a closed story through further revisions, until a null head alone removes it', async () => {
    const { writer, runtime, store, ids, get, request } = await serveWith((writer) =>
      writer.write('old', ['Bridge opens'], { status: 'closed' }),
    );
    await writer.write('old', ['Viaduct opens']);
    await eventually(() => ids('q=viaduct&status=closed')).toEqual(['old']);
    expect(await get('stories/old')).toMatchObject({ status: 'closed', revision: 2, articles: [{}, {}] });
    await eventually(async () => (await get('stories/old/revisions')).items).toHaveLength(2);

    await runtime.publish(topics.storyParts, [{ key: partKey('old', 'head'), value: null }]);
    await eventually(ids).toEqual([]);
    expect((await request('/api/v1/stories/old/revisions')).status).toBe(404);
    expect(await (await serve({ store })).ids('q=viaduct')).toEqual([]);
  });

  it('goes on after a restart, and starts again on a store that was replaced', async () => {
    const first = await serveWith(news);
    first.close();
    await first.writer.write('late', ['Late news']);
    const second = await serve({ store: first.store, folder: first.folder });
    expect(await second.ids()).toHaveLength(4);
    second.close();

    const others = Array.from({ length: 70 }, (_, index) => `other${index}`);
    const fill = async (writer: StoryWriter) => {
      for (const id of others) await writer.write(id, ['Other news']);
    };
    const third = await serveWith(fill, { folder: first.folder });
    expect((await third.ids('limit=200')).sort()).toEqual(others.sort());
  });

  it('takes text that is not well formed', async () => {
    const odd = 'a\ud800\0b';
    const { get } = await serveWith((writer) => writer.write('s', [{ title: odd, source: odd }]));
    expect((await get('stories')).items).toMatchObject([{ title: { en: { text: odd } }, sources: [odd] }]);
  });

  it('shares its folder with another copy', async () => {
    const { store, folder, ids } = await serveWith(news);
    expect(await (await serve({ store, folder })).ids()).toEqual(await ids());
  });

  it('gives a dashboard no more than 20 top stories, and the blind spots that still stand', async () => {
    const { api } = await serveWith(async (writer) => {
      await news(writer);
      for (const id of ['ferry', 'volcano']) await writer.alert(id, 'blind-spot');
      for (let index = 0; index < 25; index++) await writer.write(`s${index}`, ['Minor news']);
    });
    const text = await api.newsMetrics.metrics();
    expect(text.match(/^crosswire_top_story_publishers/gm)).toHaveLength(20);
    expect(text).toContain(
      '{story="ferry",title="Ferry capsizes off Vesna",link="http://127.0.0.1:8470/stories/ferry",languages="ar,en,fr,zh"} 4',
    );
    expect(text.match(/(?<=^crosswire_blind_spot_publishers\{story=")\w+/gm)).toEqual(['volcano']);
  });

  it("marks the demo's stories, so that Prometheus sends no alert for them", async () => {
    const { api } = await serveWith(async (writer) => {
      await writer.write('real', [{ title: 'Port shut', tags: ['daily'] }]);
      await writer.write('fiction', ['Ferry late', { title: 'Ferry sinks', tags: ['crosswire-demo'] }]);
    });
    const text = await api.newsMetrics.metrics();
    expect(text.match(/(?<=\{story=")\w+(?=.*demo="true")/g)).toEqual(['fiction']);
  });
});
