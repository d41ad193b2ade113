import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cacheFolder } from '../libs/models/encoder/model.ts';
import { Cli, crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';
import { DEMO_FEEDS, expectWholeHistory, inventedNews, storiesIn } from './support/news.ts';
import { rss, startSite } from './support/site.ts';
import { withStandIn } from './support/stand-in.ts';

const PATIENTLY = { timeout: 100_000, interval: 250 };
const ADDRESS = /http:\/\/127\.0\.0\.1:\d+(?=\/")/;
const WITHOUT_INGEST = ['--only', 'embed,cluster,summarizer,alerter', '--port', '0'];

const languagesOf = (stories: any[]) => stories.map(({ languages }) => languages.toSorted().join(' ')).sort();
const DEMO_STORIES = ['ar en es fr zh', 'ar en es zh', 'ar es fr', 'en', 'en', 'en fr', 'en fr zh'];

describeWithModel('the monitor', () => {
  it('turns the demo into stories that span languages, quoted verbatim, with an alert each', async () => {
    const cwd = temporaryFolder();
    const { status, stdout } = await crosswire(['--demo', '--once', '--port', '0'], { cwd });
    expect(status).toBe(0);
    expect(stdout).toContain('21 articles in 7 stories, 5 in more than one language.');
    expect(stdout.match(/ALERT +new-story: /g)).toHaveLength(4);
    expect(await storiesIn({ cwd })).toEqual([]);

    const place = { cwd, env: { CROSSWIRE_DATA: '.crosswire/demo' } };
    const stories = await storiesIn(place);
    expect(languagesOf(stories)).toEqual(DEMO_STORIES);
    const titled = (start: string) => stories.find(({ title }) => title.en.text.startsWith(start));
    expect(titled('Ferry capsizes')).toMatchObject({
      about: { topic: 'disaster', routine: false },
      follows: [titled('Tavora ferry').id],
    });
    expect(titled('Your daily horoscope').about.routine).toBe(true);
    const written = DEMO_FEEDS.map((path) => readFileSync(path, 'utf8')).join('');
    for (const { text } of stories.flatMap(({ summary }) => summary.en)) expect(written).toContain(text);
    await expectWholeHistory(place, stories);
  });

  it('polls while the model cannot be had, says so, and makes whole stories once it is here', async () => {
    const [cwd, env] = [temporaryFolder(), withoutModel()];
    const feeds = DEMO_FEEDS.flatMap((feed) => ['--feeds', feed]);
    const monitor = new Cli(['run', ...feeds, '--port', '0'], { cwd, env });
    const [, origin] = await monitor.printed(/serving (http:\/\/[\d.:]+)/);
    const health = async () => (await fetch(`${origin}/healthz`)).json();
    const polled = async () =>
      (await crosswire(['tail', 'articles', '--no-follow', '--json'], { cwd })).rows();
    await expect.poll(polled, PATIENTLY).toHaveLength(21);
    expect(await health()).toMatchObject({
      status: 'degraded',
      problems: [expect.stringMatching(/until the model is here: .*cannot download/)],
    });
    expect(await storiesIn({ cwd })).toEqual([]);

    const arrived = join(env.XDG_CACHE_HOME!, 'crosswire', 'models', basename(cacheFolder()));
    rmSync(arrived, { recursive: true, force: true });
    mkdirSync(dirname(arrived), { recursive: true });
    symlinkSync(cacheFolder(), arrived);
    await expect.poll(async () => languagesOf(await storiesIn({ cwd })), PATIENTLY).toEqual(DEMO_STORIES);
    await expect.poll(health, PATIENTLY).toMatchObject({ status: 'ok' });
    expect((await storiesIn({ cwd })).some(({ degraded }) => degraded)).toBe(false);
  });

  it('replays feed files, prints what would have fired, and changes nothing the second time', async () => {
    const place = { cwd: temporaryFolder() };
    const first = await crosswire(['replay', ...DEMO_FEEDS], place);
    expect(first.stdout).toContain('new-story (backfill, not sent): ');
    const stories = await storiesIn(place);
    const second = await crosswire(['replay', '--json', ...DEMO_FEEDS], place);
    expect(second.rows()).toMatchObject([
      { type: 'crosswire.digest', articles: 21, stories: stories.length },
    ]);
    expect(await storiesIn(place)).toEqual(stories);
  });
});

describe('a running monitor', () => {
  it('takes what is published beside it, refuses a second monitor, and stops cleanly', async () => {
    const place = { cwd: temporaryFolder(), env: await withStandIn() };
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
    expect(await (await fetch(`${address}/readyz`)).json()).toMatchObject({ ready: true });
    const metrics = () => fetch(`${address}/metrics`).then((response) => response.text());
    await expect.poll(metrics, PATIENTLY).toContain('crosswire_articles_total{lang="en"} 3');
    expect((await tail.stop()).status).toBe(0);
    expect((await monitor.stop()).status).toBe(0);
  });

  it('stops a single run without the model, and names the cause', async () => {
    const ended = await crosswire(['--demo', '--once', '--port', '0'], { env: withoutModel() });
    expect(ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/error: .*cannot download/) });
  });

  it.each([
    ['run', '--demo', '--port', '0'],
    ['replay', ...DEMO_FEEDS],
    ['compare', ...DEMO_FEEDS],
    ['summarize', ...DEMO_FEEDS],
  ])('refuses parameters that were fitted for another encoder: %s', async (...command) => {
    const env = { ...(await withStandIn()), CROSSWIRE_ENCODER_SERVER_MODEL: 'stranger' };
    expect(await crosswire(command, { env })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/fitted for the encoder .*, not stranger.*crosswire calibrate/),
    });
  });

  it('points to the demo when no feed can be reached', async () => {
    const site = await startSite({ '/rss': { status: 500 } });
    const { status, stderr } = await crosswire(['--once', '--feeds', site.url('/rss'), '--port', '0'], {
      env: await withStandIn(),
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
