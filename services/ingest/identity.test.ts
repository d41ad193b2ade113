import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { topics, toTime } from '../../libs/events/index.ts';
import { rss, startSite } from '../../test/support/site.ts';
import { startIngest, titles } from './fixtures/monitor.ts';
import { MOST_DEPARTED } from './seen-items.ts';

type Items = Parameters<typeof rss>[0];

/** Follows a feed; `list` changes its items, polls it and gives the articles that came. */
async function changingFeed() {
  const site = await startSite({ '/feed': rss([]) });
  const ingest = await startIngest();
  const url = site.url('/feed');
  await ingest.follow(url);
  const list = (items: Items) => {
    site.routes['/feed'] = rss(items);
    return ingest.nextPoll(url);
  };
  return { site, ingest, url, list };
}

it('takes a changed GUID or tracking parameter for no news', async () => {
  const { list } = await changingFeed();
  await list([{ title: 'One', link: '/1?utm_source=a', guid: 'x' }]);
  expect(await list([{ title: 'One', link: '/1?utm_source=b', guid: 'y' }])).toEqual([]);
});

it('takes a new headline for an edit, with the same id and date', async () => {
  const { list } = await changingFeed();
  const [before] = await list([{ title: 'Two dead', link: '/1', guid: 'x', pubDate: '2030-01-01T10:00Z' }]);
  const edits = await list([{ title: 'Five dead', link: '/1', guid: 'y', pubDate: '2030-01-01T11:00Z' }]);
  expect(edits).toEqual([{ ...before, title: 'Five dead' }]);
});

it('tells apart items that share a GUID, or have none', async () => {
  const { list } = await changingFeed();
  const articles = await list([
    { title: 'A', link: '/a', guid: 'x' },
    { title: 'B', link: '/b', guid: 'x' },
    'C',
  ]);
  expect(new Set(articles.map(({ id }) => id)).size).toBe(3);
});

it.each([
  ['no date', {}],
  ['an unreadable date', { pubDate: 'soon' }],
  ['a date in the future', { pubDate: '2031-01-01T00:00:00Z' }],
])('stamps an item with %s once', async (_, date) => {
  const { ingest, list } = await changingFeed();
  const [first] = await list([{ title: 'One', link: '/1', ...date }]);
  expect(first!.published).toBe(toTime(ingest.timeline.now));
  await ingest.restart();
  const [edited] = await list([{ title: 'One, edited', link: '/1', ...date }]);
  expect(edited!.published).toBe(first!.published);
});

it('brings an article that two feeds list once', async () => {
  const { site, ingest, list } = await changingFeed();
  await list(['One']);
  site.routes['/other'] = rss(['Two', { title: 'One', link: '/One?utm_medium=rss' }]);
  expect(titles(await ingest.follow(site.url('/other')))).toEqual(['Two']);
});

it.each(['first', 'second'])(
  "takes no edit of an outlet's article from an aggregator that came %s",
  async (turn) => {
    const { site, ingest, list } = await changingFeed();
    const source = { 'source url="http://courier.invalid/rss"': 'The Courier' };
    const borrowed = (description: string) =>
      rss([{ title: 'One - Courier', link: '/One', description, ...source }], '<title>All News</title>');
    site.routes['/all'] = borrowed('2 comments');
    if (turn === 'first') await ingest.follow(site.url('/all'));
    expect(titles(await list(['One']))).toEqual(['One']);
    if (turn === 'second') await ingest.follow(site.url('/all'));

    site.routes['/all'] = borrowed('3 comments');
    expect(await ingest.nextPoll(site.url('/all'))).toEqual([]);
    expect(titles(await list([{ title: 'One, edited', link: '/One' }]))).toEqual(['One, edited']);
  },
);

it('follows a live blog from its first entry, each entry once', async () => {
  const { list } = await changingFeed();
  const entries = [3, 2, 1].map((n) => ({ title: `Entry ${n}`, link: `/live#${n}` }));
  const articles = [];
  for (const shown of [entries.slice(2), entries.slice(1), entries, entries.slice(0, 1)])
    articles.push(...(await list(shown)));
  expect(titles(articles)).toEqual(['Entry 1', 'Entry 2', 'Entry 3']);
  expect(new Set(articles.map(({ id }) => id)).size).toBe(3);
});

it('gives plain text, whatever markup or control characters the feed has', async () => {
  const site = await startSite({
    '/feed': `\n  ${rss([{ title: '&lt;b&gt;Q&amp;amp;A&lt;/b&gt;\u0007', link: '/1' }])}`,
  });
  expect(titles(await (await startIngest()).follow(site.url('/feed')))).toEqual(['Q&A']);
});

it("gives an article its feed's publisher, unless an aggregator names another origin", async () => {
  const borrowed = { title: 'Theirs', link: '/2', 'source url="http://gazette.invalid/rss"': 'The Gazette' };
  const site = await startSite({ '/feed': rss(['Ours', borrowed]) });
  const ingest = await startIngest();
  const [theirs, ours] = await ingest.follow(site.url('/feed'), {
    publisher: 'Courier Ltd',
    country: 'IE',
    tags: ['daily'],
  });
  expect(ours).toMatchObject({
    source: 'The Courier',
    publisher: 'Courier Ltd',
    country: 'IE',
    tags: ['daily'],
  });
  expect([theirs!.source, theirs!.publisher]).toEqual(['The Gazette', undefined]);
});

it("keeps a feed's login out of its articles", async () => {
  const site = await startSite({ '/feed': rss(['One']) });
  const articles = await (await startIngest()).follow(site.url('/feed').replace('//', '//reader:sesame@'));
  expect(titles(articles)).toEqual(['One']);
  expect(JSON.stringify(articles)).not.toContain('sesame');
});

it("takes a site's login to the feed that its page names in full", async () => {
  const site = await startSite({
    '/feed': ({ headers }) => (headers.authorization ? rss(['One']) : { status: 401 }),
  });
  site.routes['/news'] =
    `<html><link rel="alternate" type="application/rss+xml" href="${site.url('/feed')}"></html>`;
  const articles = await (await startIngest()).follow(site.url('/news').replace('//', '//reader:sesame@'));
  expect(titles(articles)).toEqual(['One']);
  expect(JSON.stringify(articles)).not.toContain('sesame');
});

it('remembers a bounded number of items', async () => {
  const { ingest, list } = await changingFeed();
  const empty = ingest.stateSize();
  const batch = (n: number) => Array.from({ length: 100 }, (_, i) => `Item ${n}.${i}`);
  for (let n = 0; n < 12; n++) await list(batch(n));
  // Two keys an item: the feed's memory of it, and which feed brought it.
  expect(ingest.stateSize() - empty).toBe(2 * (100 + MOST_DEPARTED));
});

it('brings each item once, however items come, go and return, and whenever it restarts', async () => {
  const names = ['A', 'B', 'C', 'D', 'E'];
  const polls = fc.array(fc.record({ items: fc.shuffledSubarray(names), restart: fc.boolean() }), {
    maxLength: 6,
  });
  const property = fc.asyncProperty(polls, async (steps) => {
    const { ingest, list } = await changingFeed();
    const articles = [];
    for (const { items, restart } of steps) {
      articles.push(...(await list(items)));
      if (restart) await ingest.restart();
    }
    expect(titles(articles).sort()).toEqual([...new Set(steps.flatMap(({ items }) => items))].sort());
  });
  await fc.assert(property, { numRuns: 15 });
});

describe('one link', () => {
  const at = (link: string, title: string, day?: number) => ({
    title,
    link,
    ...(day ? { pubDate: `2029-12-${day}T08:00Z` } : { guid: title.slice(0, 5) }),
  });
  const FLOOD = 'River floods three villages after heavy rain';
  const BUDGET = 'Council approves next budget, raising library funds';
  const FERRY = 'Island ferry resumes winter timetable';

  it.each([
    ['dates', 10, 17],
    ['GUIDs', undefined, undefined],
  ])(
    'for unrelated news with other %s gives articles of their own, which may be edited',
    async (_, one, two) => {
      const { ingest, list } = await changingFeed();
      const [first] = await list([at('/latest', FLOOD, one)]);
      const [second] = await list([at('/latest', BUDGET, two)]);
      expect(second!.id).not.toBe(first!.id);
      await ingest.restart();
      const edits = await list([at('/latest', `${BUDGET} again`, two)]);
      expect(edits.map(({ id }) => id)).toEqual([second!.id]);
      expect(await list([at('/latest', FLOOD, one)])).toEqual([]);
    },
  );

  it('with other words and the same date is an edit', async () => {
    const { list } = await changingFeed();
    const [first] = await list([at('/1', FLOOD, 10)]);
    expect(await list([at('/1', BUDGET, 10)])).toMatchObject([{ id: first!.id, title: BUDGET }]);
  });

  it('brings each of its articles once, however many are listed together', async () => {
    const issues = [FLOOD, BUDGET, FERRY].map((title, n) => at('/bulletin', title, 10 + n));
    const property = fc.asyncProperty(
      fc.array(fc.shuffledSubarray(issues), { maxLength: 5 }),
      async (polls) => {
        const { list } = await changingFeed();
        const articles = [];
        for (const items of polls) articles.push(...(await list(items)));
        expect(titles(articles).sort()).toEqual([...new Set(titles(polls.flat()))].sort());
        expect(new Set(articles.map(({ id }) => id)).size).toBe(articles.length);
      },
    );
    await fc.assert(property, { numRuns: 25 });
  });

  it.each([
    ['an earlier wording', at('/1', `${FLOOD} today`, 10), /same article as item 1/],
    [
      'an oversized item',
      { ...at('/2', BUDGET, 10), description: 'word '.repeat(99_999) },
      /limits.articleLength/,
    ],
  ])('sends %s to dead-letters, once', async (_, item, cause) => {
    const { ingest, list } = await changingFeed();
    expect(titles(await list([at('/1', FLOOD, 11), item]))).toEqual([FLOOD]);
    await list([at('/1', FLOOD, 11), item, FERRY]);
    expect(ingest.timeline.take(topics.deadLetters)).toMatchObject([
      { cause: expect.stringMatching(cause), value: expect.stringContaining(item.title) },
    ]);
  });
});

it('marks what the first poll found, and what has no date', async () => {
  const dated = { title: 'Dated', link: '/d', pubDate: '2030-01-01T10:00Z' };
  const site = await startSite({ '/feed': { status: 500 } });
  const ingest = await startIngest();
  await ingest.follow(site.url('/feed'));
  const marks = async (items: Items) => {
    site.routes['/feed'] = rss(items);
    const articles = await ingest.nextPoll(site.url('/feed'));
    return articles.map(({ title, provenance }) => [title, provenance?.firstPoll, provenance?.undated]);
  };
  expect(await marks(['Old', dated])).toEqual([
    ['Dated', true, undefined],
    ['Old', true, true],
  ]);
  expect(await marks(['New', 'Old', dated])).toEqual([['New', undefined, true]]);
});

it("keeps a feed's key out of its articles, its status and its dead letters", async () => {
  const key = 'q7Zx91LmT4vB';
  const items = [{ title: 'One', link: `/1?page=2&amp;token=${key}` }, { link: `/2?token=${key}` }];
  const site = await startSite({ '/feed': rss(items, `<title>Feed for ${key}</title>`) });
  const ingest = await startIngest();
  const articles = await ingest.follow(site.url(`/feed?token=${key}`));
  const others = [
    ingest.timeline.takeRecords(topics.feedStatus),
    ingest.timeline.takeRecords(topics.deadLetters),
  ];
  expect(articles).toMatchObject([{ url: site.url('/1?page=2') }]);
  expect(others.map(({ length }) => length)).toEqual([1, 1]);
  expect(JSON.stringify([articles, others])).not.toContain(key);
});

it('repeats nothing of a record of the feed list that it cannot read', async () => {
  const { timeline } = await startIngest();
  const url = 'https://me:hunter2@wire.example/rss';
  await timeline.send(topics.feeds, [url, { url, tags: 7 } as any]);
  const letters = timeline.takeRecords(topics.deadLetters);
  expect(letters).toMatchObject([{ value: { origin: { topic: 'feeds' }, resendable: false } }]);
  expect(JSON.stringify(letters)).not.toContain('hunter2');
});

describe('under a new link', () => {
  const pubDate = '2030-01-01T10:00Z';

  it('an item with its GUID is an edit', async () => {
    const { list } = await changingFeed();
    const item = (dead: number) => ({
      title: `Warehouse fire kills ${dead}`,
      link: `/kills-${dead}`,
      guid: 'ht-8',
      pubDate,
    });
    const [before] = await list([item(4)]);
    expect(await list([item(2)])).toMatchObject([{ id: before!.id, title: 'Warehouse fire kills 2' }]);
    expect(await list([item(2)])).toEqual([]);
  });

  it('other news with its GUID is an article of its own', async () => {
    const { list } = await changingFeed();
    const items = [
      { title: 'Shares close higher in Tavora', pubDate },
      { title: 'Shares close lower in Tavora', pubDate: '2030-01-02T10:00Z' },
      { title: 'Ferry returns after winter repairs', pubDate: '2030-01-02T10:00Z' },
    ];
    const ids = new Set<string | undefined>();
    for (const [n, item] of items.entries())
      ids.add((await list([{ ...item, link: `/${n}`, guid: '1' }]))[0]?.id);
    expect(ids.size).toBe(3);
  });

  it.each([
    ['that all items have', 'news', ['Flood warning for the Avel', 'Flood warning for the Orna']],
    ['that is its place in the feed', '1', ['Flood warning for the Avel']],
  ])('like news with a GUID %s is an article of its own', async (_, guid, titles) => {
    const { list } = await changingFeed();
    const before = await list(titles.map((title, n) => ({ title, link: `/${n}`, guid, pubDate })));
    const later = { title: 'Flood warning for the Tess', link: '/tess', guid, pubDate: '2030-01-01T11:00Z' };
    const [after] = await list([later]);
    expect(after).toMatchObject({ title: later.title });
    expect(before.map(({ id }) => id)).not.toContain(after!.id);
  });

  it('an item with its outlet, words and time is no news', async () => {
    const { list } = await changingFeed();
    const item = (link: string, source: string) => ({
      title: 'Bridge shut',
      link,
      guid: link,
      pubDate,
      source,
    });
    await list([item('/a', 'Wire')]);
    expect(await list([item('/b', 'Wire'), item('/c', 'Post')])).toMatchObject([{ source: 'Post' }]);
  });
});

it("gives every item the feed's country, and dates the feed's zone", async () => {
  const site = await startSite({
    '/feed': rss([{ title: 'One', source: 'Wire', pubDate: '2024-10-29 23:05' }]),
  });
  expect(
    await (await startIngest()).follow(site.url('/feed'), { country: 'JP', timeZone: 'Asia/Tokyo' }),
  ).toMatchObject([{ source: 'Wire', country: 'JP', published: '2024-10-29T14:05:00.000Z' }]);
});
