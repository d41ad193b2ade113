import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Cli, crosswire } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeNeeding } from './support/needs.ts';
import { findProgram } from './support/programs.ts';
import { startReceiver } from './support/receiver.ts';
import { rss, startSite } from './support/site.ts';
import { withStandIn } from './support/stand-in.ts';

const PATIENTLY = { timeout: 100_000 };

async function configured(settings: object) {
  const cwd = temporaryFolder();
  writeFileSync(
    join(cwd, 'crosswire.yaml'),
    JSON.stringify({ port: 0, fullText: { enabled: false }, ...settings }),
  );
  return { cwd, env: await withStandIn() };
}

type Item = [title: string, hoursAgo: number];

function listing(items: Item[]) {
  return rss(
    items.map(([title, hoursAgo], n) => ({
      title,
      link: `/${n}`,
      pubDate: new Date(Date.now() - hoursAgo * 3_600_000).toUTCString(),
    })),
  );
}

async function feedOf(...items: Item[]): Promise<string> {
  return (await startSite({ '/rss': listing(items) })).url('/rss');
}

describe('alerts', () => {
  it('delivers fresh news from a first poll, after a kill too, and shows the outage in health', async () => {
    const desk = await startReceiver(503);
    const place = await configured({
      feeds: [await feedOf(['Bridge collapses in Selwick', 0], ['Orchestra names its conductor', 5])],
      alerts: [{ minPublishers: 1, to: ['desk'] }],
      destinations: { desk: { type: 'webhook', url: desk.url } },
    });
    const first = new Cli(['run'], place);
    const [address] = await first.printed(/http:\/\/127\.0\.0\.1:\d+(?=\/[" ])/);
    const health = async () => (await fetch(`${address}/healthz`)).json();
    await expect
      .poll(health, PATIENTLY)
      .toMatchObject({ status: 'degraded', problems: [expect.stringContaining('desk')] });
    expect((await first.stop('SIGKILL')).stderr).not.toContain('/hook/key');

    desk.answer.status = 200;
    const failed = desk.posts.splice(0);
    expect((await crosswire(['run', '--once'], place)).status).toBe(0);
    expect(desk.posts.map(({ body }) => JSON.parse(body).data.title)).toEqual([
      'Bridge collapses in Selwick',
    ]);
    expect(desk.posts[0]!.headers['webhook-id']).toBe(failed[0]!.headers['webhook-id']);
    const fired = (await crosswire(['tail', 'alerts', '--no-follow', '--json'], place)).rows();
    expect(fired.map(({ data }) => data.backfill).sort()).toEqual([false, true]);
  });

  it('delivers what came while it was away as late, and a spared alert at a fresh report', async () => {
    const [desk, chat] = [await startReceiver(), await startReceiver()];
    const spared: Item = ['Bridge collapses in Selwick harbour', 5];
    const site = await startSite({ '/rss': listing([spared]) });
    const place = await configured({
      feeds: [site.url('/rss')],
      alerts: [{ minPublishers: 1, to: ['desk', 'chat'] }],
      destinations: { desk: { type: 'webhook', url: desk.url }, chat: { type: 'slack', url: chat.url } },
    });
    const [first] = (await crosswire(['run', '--once', '--json'], place))
      .rows()
      .filter(({ type }) => type === 'crosswire.alert.fired');
    expect(desk.posts).toEqual([]);

    const missed: Item[] = [
      ['Orchestra names its conductor', 3],
      ['Wheat prices fall to a record low', 2],
    ];
    site.routes['/rss'] = listing([spared, ...missed, ['Bridge collapses in Selwick harbour again', 0]]);
    expect((await crosswire(['run', '--once'], place)).status).toBe(0);
    const events = desk.posts.map(({ body }) => JSON.parse(body));
    expect(events.filter(({ data }) => !data.late).map(({ id }) => id)).toEqual([first.id]);
    expect(events.filter(({ data }) => data.late)).toHaveLength(2);
    expect(chat.posts.map(({ body }) => JSON.parse(body).text).sort()).toEqual([
      expect.stringMatching(/^2 alerts are late/),
      expect.stringMatching(/^\[new-story\] Bridge/),
    ]);
  });

  it('sends a sample to each destination, and says which did not take it', async () => {
    const [desk, broken] = [await startReceiver(), await startReceiver(403)];
    const destinations = {
      desk: { type: 'webhook', url: desk.url },
      chat: { type: 'slack', url: broken.url },
    };
    expect(await crosswire(['alerts', 'test'], await configured({ destinations }))).toMatchObject({
      status: 1,
      stdout: 'desk accepted the sample.\n',
      stderr: 'error: chat did not take the sample: it answered with status 403\n',
    });
    expect(JSON.parse(desk.posts[0]!.body).type).toBe('crosswire.alert.fired');
  });

  it.each([
    [{ alerts: [{ to: ['dsk'] }] }, 'alerts[0].to: no destination is named dsk'],
    [{ alerts: [{}, { minPublishers: 1 }] }, 'alerts[1].name: an earlier rule is named new-story too'],
    [{ alerts: [{ wait: '1h' }] }, 'alerts[0].wait: only a rule with "on: blind-spot" takes this'],
    [
      { destinations: { a: { type: 'pager', url: 'x' } } },
      'expected webhook, cloudevents, alertmanager, slack or mail',
    ],
    [
      { destinations: { a: { type: 'slack', url: 'hooks/key' } } },
      'destinations.a.url: expected an HTTP(S) address',
    ],
    [
      { destinations: { a: { type: 'webhook', url: 'http://a.test', secret: 'my secret' } } },
      'a key in base64',
    ],
  ])('refuses %j', async (settings, message) => {
    const { status, stderr } = await crosswire(['alerts', 'test'], await configured(settings));
    expect(stderr).toContain(message);
    expect(status).toBe(2);
  });
});

const alertmanager = findProgram('prometheus-alertmanager') ?? findProgram('alertmanager');

describeNeeding('Alertmanager', alertmanager !== undefined, 'alerts to a real Alertmanager', () => {
  async function startAlertmanager(): Promise<string> {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'config.yml'), 'route: { receiver: none }\nreceivers: [{ name: none }]\n');
    const flags = [
      '--config.file=config.yml',
      '--storage.path=.',
      '--web.listen-address=127.0.0.1:0',
      '--cluster.listen-address=',
    ];
    const child = spawn(alertmanager!, flags, { cwd: folder });
    onTestFinished(() => void child.kill('SIGKILL'));
    let log = '';
    child.stderr.on('data', (text) => {
      log += text;
    });
    const listening = /Listening on.*address=(127\.0\.0\.1:\d+)/;
    await expect.poll(() => log, PATIENTLY).toMatch(listening);
    return `http://${listening.exec(log)![1]}`;
  }

  it('arrive with the headline as an annotation', async () => {
    const url = await startAlertmanager();
    const place = await configured({
      feeds: [await feedOf(['Pont effondré à Selwick {{ .Secret }}', 0])],
      alerts: [{ name: 'bridges', minPublishers: 1, to: ['pager'] }],
      destinations: { pager: { type: 'alertmanager', url } },
    });
    expect((await crosswire(['run', '--once'], place)).status).toBe(0);
    expect(await (await fetch(`${url}/api/v2/alerts`)).json()).toMatchObject([
      {
        labels: { alertname: 'bridges', service: 'crosswire', on: 'new-story' },
        annotations: { summary: 'Pont effondré à Selwick {{ .Secret }}' },
        status: { state: 'active' },
      },
    ]);
  });
});
