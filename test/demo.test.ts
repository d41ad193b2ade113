import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Cli, crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithModel } from './support/model.ts';
import { startReceiver } from './support/receiver.ts';
import { rss, startSite } from './support/site.ts';

const INGEST = ['run', '--only', 'ingest', '--port', '0'];
const DEMO = [...INGEST, '--demo', '--once'];
const DEMO_ARTICLES = 21;

function placeWith(config: string, env: NodeJS.ProcessEnv = {}) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'crosswire.yaml'), config);
  return { cwd, env: { ...withoutModel(), ...env } };
}

async function articlesIn(cwd: string, folder: string) {
  return (await crosswire(['tail', 'articles', '--no-follow', '--json', '--data', join(cwd, folder)])).rows();
}

it.each([
  ['the configuration', 'data: real', {}],
  ['a variable', '', { CROSSWIRE_DATA: 'real' }],
])('keeps out of the store that %s names', async (_, config, env) => {
  const place = placeWith(config, env);
  expect((await crosswire(DEMO, place)).status).toBe(0);
  expect(await articlesIn(place.cwd, 'real')).toEqual([]);
  expect(await articlesIn(place.cwd, 'real/demo')).toHaveLength(DEMO_ARTICLES);
});

it.each([
  [[], '.crosswire/demo'],
  [['--data', 'shown'], 'shown'],
])('keeps off the brokers that the configuration names, given %j', async (flags, folder) => {
  const noBroker = await startSite();
  const place = placeWith(`brokers: [127.0.0.1:${noBroker.port}]`);
  expect((await crosswire([...DEMO, ...flags], place)).status).toBe(0);
  const tail = ['tail', 'articles', '--no-follow', '--json', '--data', folder, '--brokers', ''];
  expect((await crosswire(tail, place)).rows()).toHaveLength(DEMO_ARTICLES);
});

it('neither polls nor drops the feeds of a store that it is given, and they go on afterwards', async () => {
  const site = await startSite({
    '/named': rss(['One']),
    '/added': rss([]),
    '/later': rss([]),
    '/One': () => undefined,
  });
  const place = placeWith(`feeds: [{ url: "${site.url('/named')}", every: 50ms }]`);
  const add = (path: string) => crosswire(['feeds', 'add', site.url(path), '--no-check'], place);
  await add('/added');
  // It leaves a poll and a page that are due, and a feed that it has not seen.
  const monitor = new Cli(INGEST, place);
  await expect.poll(() => site.hits('/One'), { timeout: 100_000 }).toBe(1);
  await monitor.stop();
  await add('/later');

  site.requests.length = 0;
  expect((await crosswire([...DEMO, '--data', '.crosswire'], place)).status).toBe(0);
  expect(site.requests).toEqual([]);
  expect(await articlesIn(place.cwd, '.crosswire')).toHaveLength(1 + DEMO_ARTICLES);
  const listed = await crosswire(['feeds', 'list', '--json', '--data', join(place.cwd, '.crosswire')]);
  const paths = ['/named', '/added', '/later'];
  expect(listed.rows().map(({ url }) => url)).toEqual(expect.arrayContaining(paths.map(site.url)));

  site.routes['/One'] = { status: 404 };
  expect((await crosswire([...INGEST, '--once'], place)).status).toBe(0);
  expect(paths.map(site.hits)).toEqual([1, 1, 1]);
});

describeWithModel("the demo's alerts", () => {
  it('are shown, and reach no destination, then or at the next run on that store', async () => {
    const [desk, site] = [await startReceiver(), await startSite({ '/rss': rss([]) })];
    const settings = {
      feeds: [site.url('/rss')],
      alerts: [{ to: ['desk'] }],
      destinations: { desk: { type: 'webhook', url: desk.url } },
    };
    const { cwd } = placeWith(JSON.stringify(settings));
    const once = ['run', '--once', '--port', '0', '--data', 'shared'];
    expect((await crosswire([...once, '--demo'], { cwd })).stdout).toMatch(
      /ALERT.*\n.*Fictional, so not sent/,
    );
    expect((await crosswire(once, { cwd })).status).toBe(0);
    expect(desk.posts).toEqual([]);
  });
});
