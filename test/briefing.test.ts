import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { topics } from '../libs/events/index.ts';
import { silentTelemetry } from '../libs/platform/telemetry/index.ts';
import { openEmbeddedRuntime, type Runtime } from '../libs/stream/index.ts';
import { serve } from '../services/api/fixtures/served.ts';
import { Cli, crosswire } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { startReceiver } from './support/receiver.ts';
import { rss, startSite } from './support/site.ts';
import { describeWithSmtp, headerOf, startSmtp } from './support/smtp.ts';
import { withStandIn } from './support/stand-in.ts';
import { hoursAgo, StoryWriter } from './support/stories.ts';

const PATIENTLY = { timeout: 200_000 };

async function withStore(settings: object, fill: (runtime: Runtime) => Promise<unknown>) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'crosswire.yaml'), JSON.stringify(settings));
  const folder = join(cwd, '.crosswire');
  const runtime = openEmbeddedRuntime({ folder, retention: 1e12, telemetry: silentTelemetry() });
  await fill(runtime);
  return { cwd, runtime };
}

describe('crosswire briefing', () => {
  it('prints what the API gives, reads a day in the zone, and sends to each kind of destination', async () => {
    const desk = await startReceiver();
    const types = ['webhook', 'slack', 'alertmanager'];
    const site = await startSite({ '/api/v2/alerts': 'ok' });
    const destinations = Object.fromEntries(
      types.map((type) => [type, { type, url: type === 'alertmanager' ? site.url() : desk.url }]),
    );
    const { cwd, runtime } = await withStore({ destinations }, async (store) => {
      const writer = new StoryWriter(store);
      await writer.write('port', [
        { title: 'Harbour <!channel> strike \u001b[2J', published: '2020-05-09T16:00:00Z' },
      ]);
      await writer.write('vote', [{ title: 'Selwick votes', published: '2020-05-09T14:00:00Z' }]);
      await writer.write('muted', [
        { title: 'Harbour gossip', source: 'Tattler', published: '2020-05-09T14:00:00Z' },
      ]);
    });
    const api = await serve({ store: { runtime, writer: new StoryWriter(runtime) } });
    await api.post('watches', { name: 'Ports', query: 'harbour' });
    await api.post('mutes', { of: 'outlet', value: 'Tattler' });
    const run = (...flags: string[]) =>
      crosswire(['briefing', '--time-zone', 'Asia/Tokyo', ...flags], { cwd });

    expect((await run()).stdout).toBe(
      await (await api.request('/api/v1/briefing?format=md&timeZone=Asia/Tokyo')).text(),
    );
    expect((await run('--until', '2020-05-09', '--json')).rows()).toMatchObject([
      {
        until: '2020-05-09T14:59:59.999Z',
        sections: [{ watch: 'Ports', stories: [] }, { stories: [{ id: 'vote' }] }],
      },
    ]);
    expect(await run('--watch', 'Ships')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no watch named Ships'),
    });

    expect((await run(...types.flatMap((type) => ['--send', type]))).status).toBe(0);
    const [event, message] = desk.posts.map(({ body }) => JSON.parse(body));
    expect(event).toMatchObject({
      type: 'crosswire.briefing.made',
      data: { sections: [{ watch: 'Ports' }, {}] },
    });
    expect(message.text).toContain('[Ports] Harbour &lt;!channel&gt; strike [2J (1 publisher)');
    expect(site.hits('/api/v2/alerts')).toBe(1);
    api.close();
    await runtime.close();
  });

  it('translates what it sends, also when it reports in JSON', async () => {
    const desk = await startReceiver();
    const site = await startSite({
      '/translate': JSON.stringify({ translatedText: 'The harbour is closed' }),
    });
    const destinations = { desk: { type: 'slack', url: desk.url } };
    const { cwd, runtime } = await withStore({ destinations }, (store) =>
      new StoryWriter(store).write('port', [{ title: 'Le port est fermé', lang: 'fr' }]),
    );
    await runtime.close();
    const env = { CROSSWIRE_TRANSLATOR_TYPE: 'libretranslate', CROSSWIRE_TRANSLATOR_URL: site.url() };
    const { stderr } = await crosswire(['briefing', '--send', 'desk', '--json'], { cwd, env });
    expect(desk.posts[0]?.body, stderr).toContain('The harbour is closed (machine translation)');
  });
});

it('lists a storyline by the stories that its links have merged into', async () => {
  const { cwd, runtime } = await withStore({}, async (store) => {
    const writer = new StoryWriter(store);
    for (const id of ['rumour', 'wreck']) await writer.write(id, [`Ferry ${id}`]);
    await writer.write('inquiry', ['Inquiry opens'], { follows: ['rumour', 'wreck'] });
    await writer.merge('rumour', 'wreck');
  });
  await runtime.close();
  const { stdout } = await crosswire(['stories', 'inquiry'], { cwd });
  expect(stdout).toMatch(/Follows from\n.*Ferry wreck/);
  expect(stdout).not.toContain('rumour');
});

describeWithSmtp('a scheduled briefing', () => {
  it('arrives under one Message-ID, with the news of the first poll, though the monitor is killed around its time', {
    timeout: 400_000,
  }, async () => {
    const server = await startSmtp({ unanswered: 1 });
    const title = 'Bridge &lt;3 &amp; =?utf-8?B?U2FmZQ==?= falls&#13;&#10;Bcc: other@desk.test';
    const site = await startSite({
      '/rss': rss([{ title, link: '/1', pubDate: new Date(hoursAgo(5)).toUTCString() }]),
    });
    const settings = {
      ...{ port: 0, fullText: { enabled: false }, feeds: [site.url('/rss')], delivery: { timeout: '10m' } },
      briefings: [{ at: hoursAgo(0.1).slice(11, 16), timeZone: 'UTC', to: 'editors' }],
      destinations: { editors: server.destination },
    };
    // The schedule began some days ago, and the monitor has been off since.
    const start = { kind: 'start', schedule: 'briefing', time: hoursAgo(80) } as const;
    const { cwd, runtime } = await withStore(settings, (store) =>
      store.publish(topics.briefings, [{ key: 'briefing/start', value: start }]),
    );
    await runtime.close();
    const place = { cwd, env: await withStandIn() };

    const due = new Cli(['run'], place);
    await due.printed(/briefing waits for/);
    await due.stop('SIGKILL');
    const sending = new Cli(['run'], place);
    await expect.poll(() => server.mails, PATIENTLY).toHaveLength(1);
    await sending.stop('SIGKILL');
    const after = new Cli(['run'], place);
    await expect.poll(() => server.mails, PATIENTLY).toHaveLength(2);
    await after.printed(/the next briefing/);
    await after.stop();

    const [first, ...repeats] = server.mails;
    expect(repeats.map((mail) => headerOf(mail, 'message-id'))).toEqual([headerOf(first!, 'message-id')]);
    const headline = 'Bridge <3 & =?utf-8?B?U2FmZQ==?= falls Bcc: other@desk.test';
    expect(headerOf(first!, 'subject')).toContain(headline);
    expect(first).toMatchObject({
      recipients: ['editor@desk.test'],
      text: expect.stringContaining(headline),
      html: expect.stringContaining('Bridge &lt;3 &amp; '),
    });
  });
});
