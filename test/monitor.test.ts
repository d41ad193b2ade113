import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Cli, crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';
import { DEMO_FEEDS, expectWholeHistory, inventedNews, storiesIn } from './support/news.ts';
import { rss, startSite } from './support/site.ts';

const PATIENTLY = { timeout: 100_000, interval: 250 };
const ADDRESS = /http:\/\/127\.0\.0\.1:\d+(?=\/")/;
const WITHOUT_INGEST = ['--only', 'embed,cluster,summarizer,alerter', '--port', '0'];

const languagesOf = (stories: any[]) => stories.map(({ languages }) => languages.toSorted().join(' ')).sort();
const DEMO_STORIES = ['ar en es fr zh', 'ar en es zh', 'ar es fr', 'en', 'en fr zh'];

describeWithModel('the monitor', () => {
  it('turns the demo into stories that span languages, quoted verbatim, with an alert each', async () => {
    const cwd = temporaryFolder();
    const { status, stdout } = await crosswire(['--demo', '--once', '--port', '0'], { cwd });
    expect(status).toBe(0);
    expect(stdout).toContain('18 articles in 5 stories, 4 in more than one language.');
    expect(stdout.match(/ALERT +new-story: /g)).toHaveLength(4);
    expect(await storiesIn({ cwd })).toEqual([]);

    const place = { cwd, env: { CROSSWIRE_DATA: '.crosswire/demo' } };
    const stories = await storiesIn(place);
    expect(languagesOf(stories)).toEqual(DEMO_STORIES);
    const written = DEMO_FEEDS.map((path) => readFileSync(path, 'utf8')).join('');
    for (const { text } of stories.flatMap(({ summary }) => summary.en)) expect(written).toContain(text);
    await expectWholeHistory(place, stories);
  });

  it('takes up a store that was begun without the model', async () => {
    const place = { cwd: temporaryFolder() };
    const command = ['run', '--demo', '--once', '--data', '.crosswire', '--port', '0'];
    const first = await crosswire(command, { ...place, env: withoutModel() });
    expect(first.stderr).toMatch(/RUNNING WITHOUT THE MODEL: .*cannot download/);
    expect(first.status).toBe(0);
    const before = await storiesIn(place);
    expect(before.length).toBeGreaterThan(DEMO_STORIES.length);
    expect(before.every(({ degraded }) => degraded)).toBe(true);

    expect((await crosswire(command, place)).status).toBe(0);
    const after = await storiesIn(place);
    expect(languagesOf(after)).toEqual(DEMO_STORIES);
    expect(after.some(({ degraded }) => degraded)).toBe(false);
    await expectWholeHistory(place, after);
  });

  it('replays feed files, prints what would have fired, and changes nothing the second time', async () => {
    const place = { cwd: temporaryFolder() };
    const first = await crosswire(['replay', ...DEMO_FEEDS], place);
    expect(first.stdout).toContain('new-story (backfill, not sent): ');
    const stories = await storiesIn(place);
    const second = await crosswire(['replay', '--json', ...DEMO_FEEDS], place);
    expect(second.rows()).toMatchObject([
      { type: 'crosswire.digest', articles: 18, stories: stories.length },
    ]);
    expect(await storiesIn(place)).toEqual(stories);
  });
});

describe('a running monitor', () => {
  it('takes what is published beside it, refuses a second monitor, and stops cleanly', async () => {
    const place = { cwd: temporaryFolder(), env: withoutModel() };
    const monitor = new Cli(['run', ...WITHOUT_INGEST], place);
    const [address] = await monitor.printed(ADDRESS);
    const tail = new Cli(['tail', 'summaries', '--from-start', '--json'], place);

    const second = await crosswire(['run', ...WITHOUT_INGEST], place);
    expect(second).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: another monitor is running on .crosswire.*\n$/),
    });

    const published = await crosswire(['publish', '-'], { ...place, input: inventedNews(3) });
    expect(published).toMatchObject({ status: 0, stdout: 'Published 3 articles.\n' });
    await tail.printed(/"n2"/);
    expect((await storiesIn(place)).flatMap(({ articles }) => articles)).toHaveLength(3);

    expect(await (await fetch(`${address}/healthz`)).json()).toMatchObject({ status: 'ok' });
    expect(await (await fetch(`${address}/readyz`)).json()).toEqual({
      ready: false,
      waitingFor: ['the model'],
    });
    const metrics = () => fetch(`${address}/metrics`).then((response) => response.text());
    await expect.poll(metrics, PATIENTLY).toContain('crosswire_articles_total{lang="en"} 3');
    expect((await tail.stop()).status).toBe(0);
    expect((await monitor.stop()).status).toBe(0);
  });

  it('points to the demo when no feed can be reached', async () => {
    const site = await startSite({ '/rss': { status: 500 } });
    const { status, stderr } = await crosswire(['--once', '--feeds', site.url('/rss'), '--port', '0'], {
      env: withoutModel(),
    });
    expect(stderr).toMatch(/no feed could be reached.*--demo/);
    expect(status).toBe(1);
  });

  it('exits with 0 when it is stopped, though a list had a bad row, which fails a single run', async () => {
    const place = { cwd: temporaryFolder(), env: withoutModel() };
    const site = await startSite({ '/rss': rss([]) });
    writeFileSync(join(place.cwd, 'feeds.txt'), `${site.url('/rss')}\nno address\n`);
    const command = ['run', '--only', 'ingest', '--feeds', 'feeds.txt', '--port', '0'];
    const monitor = new Cli(command, place);
    await monitor.printed(/serving/);
    expect(await monitor.stop('SIGTERM')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('feeds.txt:2'),
    });
    expect((await crosswire([...command, '--once'], place)).status).toBe(1);
  });

  it('names a port that is in use', async () => {
    const { port } = await startSite();
    const { status, stderr } = await crosswire(['--demo', '--port', String(port)], { env: withoutModel() });
    expect(stderr).toMatch(
      new RegExp(`^error: cannot listen on port ${port} of 127.0.0.1: it is already in use.*--port\n$`),
    );
    expect(status).toBe(1);
  });
});
