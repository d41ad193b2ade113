import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { rss, startSite } from '../../../test/support/site.ts';
import { type FeedStatus, feedKey, topics, toTime } from '../../events/index.ts';
import { UsageError } from '../../platform/errors/index.ts';
import { defaultLimits } from '../../platform/settings/index.ts';
import { silentTelemetry } from '../../platform/telemetry/index.ts';
import { openEmbeddedRuntime } from '../../stream/index.ts';
import {
  addFeeds,
  BUNDLED_FEEDS,
  editFeed,
  type FeedEntry,
  feedEntrySchema,
  listFeeds,
  removeFeeds,
  syncFeeds,
  toAddress,
  whyNoFeedWorks,
} from './index.ts';

// No stage runs here, so these are never requested.
const [A, B, C] = ['a', 'b', 'c'].map((name) => `https://${name}.invalid/rss`) as [string, string, string];

function setUp() {
  const folder = temporaryFolder();
  const runtime = openEmbeddedRuntime({ folder, retention: 1e9, telemetry: silentTelemetry() });
  onTestFinished(() => runtime.close());
  const settings = (...feeds: (string | FeedEntry)[]) => ({ feeds, limits: defaultLimits, polling: {} });
  return {
    runtime,
    settings,
    sync: (...feeds: (string | FeedEntry)[]) => syncFeeds(runtime, settings(...feeds)),
    urls: async () => (await listFeeds(runtime)).map(({ url }) => url).sort(),
    file(name: string, text: string) {
      writeFileSync(join(folder, name), text);
      return join(folder, name);
    },
    report(url: string, status: Partial<FeedStatus>) {
      const value = { url, state: 'ok' as const, lastPoll: toTime(5000), failures: 0, ...status };
      return runtime.publish(topics.feedStatus, [{ key: feedKey(url), value }]);
    },
  };
}

describe('the bundled outlets', () => {
  it('are valid entries, each with a publisher, a country and a language', () => {
    const complete = feedEntrySchema.required({ publisher: true, country: true, lang: true });
    for (const entry of BUNDLED_FEEDS)
      expect(complete.parse(entry)).toEqual({ ...entry, url: toAddress(entry.url) });
  });

  it('stand in until something is named', async () => {
    const { sync, urls } = setUp();
    await sync();
    expect(await urls()).toHaveLength(BUNDLED_FEEDS.length);
    await sync(A);
    expect(await urls()).toEqual([A]);
  });

  it('do not come once a feed was added, even if it is removed again', async () => {
    const { runtime, sync, urls } = setUp();
    await addFeeds(runtime, [{ url: A }]);
    await sync();
    expect(await urls()).toEqual([A]);
    await removeFeeds(runtime, [A]);
    expect((await sync()).feeds).toEqual([]);
  });

  it('stay, as edited, when they were being followed', async () => {
    const { runtime, sync, urls } = setUp();
    await sync();
    await addFeeds(runtime, [{ url: A }]);
    await removeFeeds(runtime, ['le monde', 'NHK']);
    await sync();
    expect(await urls()).toHaveLength(BUNDLED_FEEDS.length + 1 - 2);
  });
});

describe('what is named', () => {
  it('replaces what was named before, and leaves what was added', async () => {
    const { runtime, sync, urls } = setUp();
    await sync(A, { url: B, country: 'QA' });
    await addFeeds(runtime, [{ url: C }]);
    const { feeds } = await sync(B);
    expect(await urls()).toEqual([B, C]);
    expect(feeds).toContainEqual({ url: B, origin: 'named' });
  });

  it('stays when a start names nothing', async () => {
    const { runtime, sync, urls, file } = setUp();
    await sync(A, file('list.txt', B));
    await sync();
    expect(await urls()).toEqual([A, B]);
    await removeFeeds(runtime, [A, B]);
    expect((await sync()).feeds).toEqual([]);
  });

  it('writes nothing when nothing has changed', async () => {
    const { runtime, sync, file } = setUp();
    const named = [{ url: A, tags: ['x'] }, file('list.txt', B)];
    await sync(...named);
    const end = await runtime.end(topics.feeds);
    await sync(...named);
    expect(await runtime.end(topics.feeds)).toEqual(end);
  });

  it('may be a list, whose settings go to its feeds unless they have their own', async () => {
    const { sync, file } = setUp();
    const list = file('list.txt', `${A}\nnot an address\n${B}\n`);
    const { feeds, problems } = await sync({ url: B, country: 'FR' }, { url: list, country: 'QA' });
    expect(feeds.map(({ url, country }) => [url, country])).toEqual([
      [A, 'QA'],
      [B, 'FR'],
    ]);
    expect(problems).toEqual([expect.stringContaining(`${list}:2: `)]);
  });

  it('stays away once removed, until it is added, or named anew', async () => {
    const { runtime, sync, urls, file } = setUp();
    const list = file('list.txt', `${A}\n${B}`);
    await sync(list, C);
    await removeFeeds(runtime, [A, C]);
    expect((await sync(list, C)).removed).toEqual([C]);
    expect(await urls()).toEqual([B]);
    await addFeeds(runtime, [{ url: C }]);
    await removeFeeds(runtime, [C]);
    await sync(list, C);
    expect(await urls()).toEqual([B]);
    await sync(list);
    await sync(list, A, C);
    expect(await urls()).toEqual([A, B, C]);
  });

  it('keeps an edit through a restart, until the configuration changes that setting', async () => {
    const { runtime, sync } = setUp();
    await sync({ url: A, name: 'Old', country: 'QA', tags: ['x'] });
    await editFeed(runtime, A, { url: A, name: 'Edited', country: 'FR' });
    await sync({ url: A, name: 'Old', country: 'QA', tags: ['x'] });
    const settings = async () => (await listFeeds(runtime)).map((row) => [row.url, row.settings]);
    expect(await settings()).toEqual([[A, { name: 'Edited', country: 'FR' }]]);
    await sync({ url: A, name: 'Old', country: 'IE', tags: ['x'] });
    expect(await settings()).toEqual([[A, { name: 'Edited', country: 'IE' }]]);
    await editFeed(runtime, A, { url: B });
    await sync(A);
    expect(await settings()).toEqual([[B, {}]]);
  });

  it('is one feed when its login changes, here or there', async () => {
    const { runtime, sync } = setUp();
    const [first, second, third] = ['a', 'b', 'c'].map((word) => A.replace('//', `//me:${word}@`)) as [
      string,
      string,
      string,
    ];
    const after = async (named: string) => (await sync(named)).feeds.map(({ url }) => url);
    await sync(first);
    await addFeeds(runtime, [{ url: second }]);
    expect(await after(first)).toEqual([second]);
    expect((await sync(first)).removed).toEqual([]);
    expect(await after(third)).toEqual([third]);
  });

  it('may be a feed file, and is refused if the file is missing or something else', async () => {
    const { sync, file } = setUp();
    const feed = file('feed.xml', rss(['One']));
    expect((await sync(feed)).feeds).toEqual([{ url: pathToFileURL(feed).href, origin: 'named' }]);
    await expect(sync(`${feed}.old`)).rejects.toEqual(new UsageError(`${feed}.old: there is no such file`));
    await expect(sync(file('notes.txt', 'buy milk'))).rejects.toThrow(/lists no feed/);
  });

  it('is one feed however a list spells it', async () => {
    const { sync, file } = setUp();
    const { feeds } = await sync(A, file('list.txt', 'https://A.invalid:443/rss'));
    expect(feeds).toEqual([{ url: A, origin: 'named' }]);
  });

  it('is still listed when its file has gone', async () => {
    const { runtime, settings, sync, file } = setUp();
    const feed = file('feed.xml', rss(['One']));
    await sync(feed);
    rmSync(feed);
    expect(await listFeeds(runtime, settings(feed))).toHaveLength(1);
  });

  it('costs a feed no request, and confines the feeds of a list from the web', async () => {
    const { sync } = setUp();
    const site = await startSite({ '/list.txt': `${A}\n${import.meta.url}` });
    const { feeds } = await sync(site.url('/feed'), site.url('/list.txt'));
    expect(site.hits('/feed')).toBe(0);
    expect(feeds.map(({ url, reach }) => [url, reach])).toEqual([
      [A, [`127.0.0.1:${site.port}`]],
      [site.url('/feed'), undefined],
    ]);
  });

  it('keeps the feeds of a list whose server is down', async () => {
    const { sync, urls } = setUp();
    const site = await startSite({ '/list.txt': A });
    await sync(site.url('/list.txt'));
    site.routes['/list.txt'] = { status: 500 };
    expect((await sync(site.url('/list.txt'))).problems).toEqual([expect.stringContaining('HTTP 500')]);
    expect(await urls()).toEqual([A]);
  });
});

it.each([
  [' HTTPS://News.invalid/rss#top ', 'https://news.invalid/rss'],
  ['news.invalid/rss.xml', 'https://news.invalid/rss.xml'],
  ['localhost:8080/rss', 'http://localhost:8080/rss'],
  ['feed://news.invalid/rss', 'http://news.invalid/rss'],
  ['feeds.txt', pathToFileURL('feeds.txt').href],
  ['lists/my feeds', pathToFileURL('lists/my feeds').href],
])('reads the address %j', (typed, address) => {
  expect(toAddress(typed)).toBe(address);
});

it('removes nothing when a name fits several feeds, or none', async () => {
  const { runtime, urls } = setUp();
  await addFeeds(runtime, [
    { url: A, name: 'Courier' },
    { url: B, name: 'Courier' },
  ]);
  const { problems } = await removeFeeds(runtime, ['Courier', C]);
  expect(problems).toEqual([
    expect.stringContaining('could be any of'),
    expect.stringContaining('no feed has'),
  ]);
  expect(await urls()).toEqual([A, B]);
});

it('lists no login, and removes a feed by the address that it lists', async () => {
  const { runtime, urls } = setUp();
  await addFeeds(runtime, [{ url: A.replace('//', '//me:sesame@') }]);
  expect(await urls()).toEqual([A]);
  expect((await removeFeeds(runtime, [A])).removed).toHaveLength(1);
});

it('lists and removes as one a feed that an earlier release kept under two logins', async () => {
  const { runtime, urls } = setUp();
  const twins = ['wrong', 'right'].map((word) => A.replace('//', `//me:${word}@`));
  await runtime.publish(
    topics.feeds,
    twins.map((url) => ({ key: feedKey(url), value: { url, origin: 'added' as const } })),
  );
  expect(await urls()).toEqual([A]);
  expect((await removeFeeds(runtime, [A])).problems).toEqual([]);
  expect(await urls()).toEqual([]);
});

it('lists no key, and knows each feed by the address that it lists', async () => {
  const { runtime, urls } = setUp();
  const whole = [`${A}?key=sesame`, `${A}?key=barley`];
  await addFeeds(
    runtime,
    whole.map((url) => ({ url })),
  );
  const [one = '', other = ''] = await urls();
  expect(one + other).not.toMatch(/sesame|barley/);
  const [changed] = await addFeeds(runtime, [{ url: one, country: 'IE' }]);
  expect([changed!.isNew, whole.includes(changed!.feed.url)]).toEqual([false, true]);
  await removeFeeds(runtime, [one]);
  expect(await urls()).toEqual([other]);
  await expect(addFeeds(runtime, [{ url: one }])).rejects.toThrow('has a mask in place of its key');
});

describe('whether any feed works', () => {
  const down = { state: 'failing', error: 'no host has that name' } as const;

  it('goes by the polls since the start, and gives the commonest cause', async () => {
    const { runtime, sync, report } = setUp();
    await sync(A, B, C);
    await report(A, { lastPoll: toTime(1000) });
    const verdict = whyNoFeedWorks(runtime, { since: 2000, wait: true });
    await report(B, { ...down, error: 'blocked' });
    await report(A, down);
    await report(C, down);
    expect(await verdict).toMatch(/^no feed could be reached. For 2 of 3: no host has that name/);
  });

  it('is content with one, while others have yet to answer', async () => {
    const { runtime, sync, report } = setUp();
    await sync(A, B, C);
    await report(A, down);
    await report(B, {});
    expect(await whyNoFeedWorks(runtime, { since: 2000, wait: true })).toBeUndefined();
  });
});
