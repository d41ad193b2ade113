import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { silentTelemetry } from '../libs/platform/telemetry/index.ts';
import { syncFeeds } from '../libs/sources/feed-list/index.ts';
import { openEmbeddedRuntime } from '../libs/stream/index.ts';
import { createIngestStage } from '../services/ingest/index.ts';
import { settingsSchema } from '../services/monitor/config/schema.ts';
import { Cli, crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { rss, startSite } from './support/site.ts';

function inFolder() {
  const cwd = temporaryFolder();
  return {
    cwd,
    feeds: (...args: string[]) => crosswire(['feeds', ...args], { cwd }),
    write: (name: string, text: string) => writeFileSync(join(cwd, name), text),
  };
}

it('changes what a running monitor polls, and shows its health', async () => {
  const { cwd, feeds } = inFolder();
  const front = '<html><link rel="alternate" type="application/rss+xml" href="/rss"></html>';
  const site = await startSite({ '/': front, '/rss': rss(['One']), '/shut': { status: 403 } });
  const telemetry = silentTelemetry();
  const runtime = openEmbeddedRuntime({ folder: join(cwd, '.crosswire'), retention: 1e9, telemetry });
  onTestFinished(() => runtime.close());
  const settings = settingsSchema.parse({ fullText: { enabled: false } });
  const running = await runtime.start([createIngestStage({ settings, telemetry })]);

  const added = await feeds('add', site.url(), site.url('/shut'), '--country', 'ie');
  expect([added.status, added.stderr]).toEqual([
    0,
    expect.stringContaining('/shut is added, but cannot be read now'),
  ]);
  await running.drain();
  const { stdout } = await feeds('list');
  expect(stdout).toMatch(/^ok +The Courier \(IE\)\n.*\/rss\n +last success .* ago, last new item .* ago/m);
  expect(stdout).toMatch(/never read.*\n +blocked: the site refuses access/);

  expect((await feeds('remove', 'the courier')).status).toBe(0);
  await running.drain();
  expect((await feeds('list', '--json')).rows()).toMatchObject([
    { url: site.url('/shut'), state: 'failing' },
  ]);
  expect(await telemetry.metrics.metrics()).toContain('crosswire_feeds{state="ok"} 0');
});

it('does not poll a feed that was dropped while the monitor was down', async () => {
  const site = await startSite({ '/old': rss(['Old']), '/new': rss(['New']) });
  const folder = temporaryFolder();
  for (const path of ['/old', '/new']) {
    const telemetry = silentTelemetry();
    const runtime = openEmbeddedRuntime({ folder, retention: 1e9, telemetry });
    const settings = settingsSchema.parse({ feeds: [site.url(path)], fullText: { enabled: false } });
    await syncFeeds(runtime, settings);
    await (await runtime.start([createIngestStage({ settings, telemetry, once: true })])).drain();
    await runtime.close();
  }
  expect(site.requests.map(({ path }) => path)).toEqual(['/old', '/new']);
});

it('refuses what is no feed, and a wrong setting', async () => {
  const { feeds } = inFolder();
  const site = await startSite({ '/about': '<html><p>About us</p></html>' });
  const refused = await feeds('add', site.url('/about'), 'missing.xml');
  expect([refused.status, refused.stdout]).toEqual([1, '']);
  expect(refused.stderr).toContain('it is a web page, and it names no feed');
  expect(refused.stderr).toContain('missing.xml: there is no such file');
  expect(await feeds('add', site.url(), '--every', '5')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--every'),
  });
});

it('imports the good rows of a list, and exports what imports to the same', async () => {
  const [first, second] = [inFolder(), inFolder()];
  first.write(
    'list.csv',
    'Name;URL;Country;Every\nQ & <A>;https://a.invalid/rss?x=1&y=2;QA;5m\nBroken;no address;;\n',
  );
  const imported = await first.feeds('import', 'list.csv', '--tags', 'gulf');
  expect(imported).toMatchObject({
    status: 1,
    stdout: 'Added 1 feed.\n',
    stderr: expect.stringContaining('list.csv:3'),
  });
  second.write('feeds.opml', (await first.feeds('export')).stdout);
  await second.feeds('import', 'feeds.opml');
  expect((await second.feeds('list', '--json')).rows()).toMatchObject([
    { name: 'Q & <A>', url: 'https://a.invalid/rss?x=1&y=2', country: 'QA', every: 300_000, tags: ['gulf'] },
  ]);
});

it('exports passwords and keys only when asked to', async () => {
  const [first, second] = [inFolder(), inFolder()];
  const url = 'https://me:sesame@a.invalid/rss?token=barley';
  const added = await first.feeds('add', url, '--no-check');
  const plain = await first.feeds('export');
  expect(JSON.stringify([added, plain])).not.toMatch(/sesame|barley/);
  expect(plain.stderr).toContain('left out the passwords and keys of 1 feed;');
  second.write('feeds.opml', plain.stdout);
  expect(await second.feeds('import', 'feeds.opml')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--with-secrets'),
  });
  expect((await first.feeds('export', '--with-secrets')).stdout).toContain(url);
});

it.each([[[]], [['--json']]])('masks passwords and keys in `tail feeds` %s', async (flags) => {
  const { cwd, feeds } = inFolder();
  await feeds('add', 'https://me:sesame@a.invalid/rss?token=barley', '--no-check');
  const { stdout } = await crosswire(['tail', 'feeds', '--no-follow', ...flags], { cwd });
  expect(stdout).toContain('https://a.invalid/rss?token=hidden-');
  expect(stdout).not.toMatch(/sesame|barley/);
});

it("lists the configuration's feeds before any run, with no control character", async () => {
  const { feeds, write } = inFolder();
  write('crosswire.yaml', 'feeds:\n  - { url: "https://a.invalid/rss", name: "Red\\e[31m", every: 5m }\n');
  expect((await feeds('list')).stdout).toMatch(/^waiting +Red \[31m\n/);
});

it('inspects every item of a feed, in order', async () => {
  const { feeds, write } = inFolder();
  const title = 'Le port de la ville rouvre après une semaine de travaux';
  write(
    'feed.xml',
    rss([{ title, link: 'port', pubDate: '1 Jan 2030 12:00 CET' }, { link: '/bare' }, 'Undated']),
  );
  expect(
    (await feeds('inspect', 'feed.xml', '--base', 'https://a.invalid/news/', '--json')).rows(),
  ).toMatchObject([
    { title, url: 'https://a.invalid/news/port', lang: 'fr', published: '2030-01-01T11:00:00.000Z' },
    { skipped: 'it has no title and no text' },
    { title: 'Undated', published: null },
  ]);
});

it('inspects a news page', async () => {
  const text = 'The harbour reopened on Monday, after a week of repairs to the sea wall. '.repeat(9).trim();
  const site = await startSite({
    '/1': `<html><head><title>Harbour reopens</title></head><body><p>${text}</p></body></html>`,
  });
  const inspected = await inFolder().feeds('inspect', site.url('/1'), '--json');
  expect(inspected.rows()).toMatchObject([
    { title: 'Harbour reopens', text, url: site.url('/1'), published: null },
  ]);
});

describe('a list at an address that does not look like one', () => {
  async function setUp() {
    const site = await startSite({ '/rss': rss([{ title: 'One' }]) });
    site.routes['/mine'] = `<opml version="2.0"><body><outline xmlUrl="${site.url('/rss')}"/></body></opml>`;
    const command = ['run', '--only', 'ingest', '--port', '0', '--feeds', site.url('/mine')];
    return { site, command, place: { cwd: temporaryFolder(), env: withoutModel() } };
  }

  it('is followed by a single run, and known for a list by the next', async () => {
    const { site, command, place } = await setUp();
    expect((await crosswire([...command, '--once'], place)).status).toBe(0);
    expect(site.hits('/rss')).toBe(1);
    const again = await crosswire([...command, '--once'], place);
    expect([again.status, site.hits('/rss')]).toEqual([0, 2]);
    expect(again.stderr).not.toContain('/mine');
    const rows = (await crosswire(['feeds', 'list', '--json'], place)).rows();
    expect(rows).toMatchObject([{ url: site.url('/rss'), state: 'ok' }]);
  });

  it('is followed by a running monitor', async () => {
    const { site, command, place } = await setUp();
    const monitor = new Cli(command, place);
    await expect.poll(() => site.hits('/rss'), { timeout: 60_000 }).toBe(1);
    expect((await monitor.stop()).stderr).not.toContain('no feed could be reached');
  });
});
