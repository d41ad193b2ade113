import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { request } from 'undici';
import { describe, expect, it, onTestFinished } from 'vitest';
import { silentTelemetry } from '../libs/platform/telemetry/index.ts';
import { listDeadLetters, resend } from '../libs/stream/dead-letters/index.ts';
import { openEmbeddedRuntime } from '../libs/stream/index.ts';
import { freePorts } from '../scripts/kafka/broker.mjs';
import { Cli, crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithKafka, freshPrefix } from './support/kafka.ts';
import { describeWithModel } from './support/model.ts';
import { AFTER_INGEST, credential, publish, startMonitor } from './support/served.ts';
import { withStandIn } from './support/stand-in.ts';
import { StoryWriter } from './support/stories.ts';

const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 100_000, interval: 200 });

const FERRY = { id: 'ferry', title: 'Ferry capsizes off Vesna with hundreds aboard', lang: 'en' };
const CHESS = { id: 'chess', title: 'Teenager wins national chess final in Korvik', lang: 'en' };

async function membersAt(origin: string): Promise<{ ids: string[]; members: string[] }> {
  const get = async (path: string): Promise<any> => (await fetch(`${origin}/api/v1/${path}`)).json();
  const ids: string[] = (await get('stories')).items.map(({ id }: any) => id);
  const stories = await Promise.all(ids.map((id) => get(`stories/${id}`)));
  const members = stories.map(({ articles = [] }) =>
    articles
      .map(({ id }: any) => id)
      .sort()
      .join(' '),
  );
  return { ids, members: members.sort() };
}

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** Posts with the store's token. */
async function posterFor(store: string[]) {
  const headers = { 'content-type': 'application/json', ...bearer(await credential(['token', ...store])) };
  return (url: string, body: object) => fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
}

/** Two copies that start at once have one token, and a sign-out on one holds on the other, and on a later one. */
async function expectSharedAccess(store: string[], env?: NodeJS.ProcessEnv) {
  const start = () => startMonitor([...store, '--only', 'api'], env);
  const [one, other] = await Promise.all([start(), start()]);
  const link = await credential(['link', ...store, '--port', new URL(one.origin).port]);
  const cookie = (await fetch(link, { redirect: 'manual' })).headers.get('set-cookie')!.split(';')[0]!;
  const mayChange = async ({ origin }: { origin: string }) =>
    (await (await fetch(`${origin}/api/v1/overview`, { headers: { cookie } })).json()).mayChange;
  expect([await mayChange(one), await mayChange(other)]).toEqual([true, true]);

  await fetch(`${one.origin}/sign-out`, { method: 'POST', headers: { cookie } });
  expect(await mayChange(one)).toBe(false);
  await eventually(() => mayChange(other)).toBe(false);
  expect(await mayChange(await start())).toBe(false);
  const token = new URL(link).searchParams.get('token')!;
  expect(one.cli.stdout + one.cli.stderr).not.toContain(token);
  expect(await credential(['token', ...store])).toBe(token);
}

describe('run, with the API', () => {
  it("keeps an analyst's merge and take-out, across further articles and a restart", async () => {
    const [store, env] = [['--data', temporaryFolder()], await withStandIn()];
    await publish(store, FERRY, { ...FERRY, id: 'ferry2', title: `${FERRY.title}, police say` }, CHESS);
    let { origin, cli } = await startMonitor([...store, ...AFTER_INGEST], env);
    const members = async () => (await membersAt(origin)).members;
    await eventually(members).toEqual(['chess', 'ferry ferry2']);

    const post = await posterFor(store);
    const [one, other] = (await membersAt(origin)).ids;
    expect((await post(`${origin}/api/v1/stories/${one}/merge`, { with: other })).status).toBe(202);
    await eventually(members).toEqual(['chess ferry ferry2']);
    expect((await post(`${origin}/api/v1/stories/${other}/detach`, { articleId: 'ferry2' })).status).toBe(
      202,
    );
    await eventually(members).toEqual(['chess ferry', 'ferry2']);

    expect((await cli.stop()).status).toBe(0);
    await publish(store, { ...FERRY, id: 'ferry3', title: `${FERRY.title}, officials say` });
    ({ origin, cli } = await startMonitor([...store, ...AFTER_INGEST], env));
    await eventually(async () => (await members()).join()).toContain('ferry3');
    expect((await members()).map((ids) => ids.replace(' ferry3', ''))).toEqual(['chess ferry', 'ferry2']);
  });

  it('reads a body of unknown length up to its limit, and frees the place of a client that leaves', async () => {
    const store = ['--data', temporaryFolder()];
    const { origin } = await startMonitor([...store, '--only', 'api'], withoutModel());
    const token = await credential(['token', ...store]);
    const statusFor = async (url: string) => {
      const body = new Blob([JSON.stringify({ url })]).stream();
      const headers = { 'content-type': 'application/json', ...bearer(token) };
      return (await fetch(`${origin}/api/v1/feeds`, { method: 'POST', headers, body, duplex: 'half' }))
        .status;
    };
    expect(await statusFor('https://example.org/rss')).toBe(201);
    expect(await statusFor('x'.repeat(70_000))).toBe(413);

    const metrics = async () => (await fetch(`${origin}/metrics`)).text();
    const events = await fetch(`${origin}/api/v1/events`);
    expect(await metrics()).toContain('crosswire_api_event_clients 1');
    await events.body!.cancel();
    await eventually(metrics).toContain('crosswire_api_event_clients 0');
  });

  it('shares its token and its sign-outs with other copies', () =>
    expectSharedAccess(['--data', temporaryFolder()], withoutModel()));

  it('prints to a terminal a link that signs in', async () => {
    const NODE_OPTIONS = '--import=data:text/javascript,process.stderr.isTTY=true';
    const { cli, origin } = await startMonitor(['--only', 'api'], { ...withoutModel(), NODE_OPTIONS });
    const [link] = await cli.printed(/http:\S+token=\w{48}/);
    const cookie = (await fetch(link, { redirect: 'manual' })).headers.get('set-cookie')!.split(';')[0]!;
    const overview = await (await fetch(`${origin}/api/v1/overview`, { headers: { cookie } })).json();
    expect(overview.mayChange).toBe(true);
  });

  it('prints its token on request, and renews it under a running monitor', async () => {
    const store = ['--data', temporaryFolder()];
    expect((await crosswire(['token', ...store])).stderr).toContain('holds no store');
    const env = { ...withoutModel(), CROSSWIRE_PUBLIC_URL: 'https://news.test' };
    const [port] = await freePorts(1);
    await new Cli(['run', '--only', 'api', '--port', `${port}`, ...store], { env }).printed(/crosswire link/);
    const status = async (token: string) =>
      (await fetch(`http://127.0.0.1:${port}/api/v1/stories`, { headers: bearer(token) })).status;
    const reader = await credential(['token', '--read', ...store]);
    expect([await status('none'), await status(reader)]).toEqual([401, 200]);
    expect(await credential(['link', '--read', ...store], env)).toBe(
      `https://news.test/sign-in#token=${reader}`,
    );
    expect(await crosswire(['tail', 'access', '--no-follow', ...store])).toMatchObject({
      status: 2,
      stdout: '',
    });

    const renewed = await credential(['token', '--renew', ...store]);
    await eventually(async () => [await status(reader), await status(renewed)]).toEqual([401, 200]);
  });

  it('gives anyone the numbers of /metrics and /healthz, and only readers the headlines and causes', async () => {
    const store = ['--data', temporaryFolder()];
    const folder = store[1]!;
    const runtime = openEmbeddedRuntime({ folder, retention: Infinity, telemetry: silentTelemetry() });
    onTestFinished(() => runtime.close());
    await new StoryWriter(runtime).write('ferry', [FERRY]);
    const { origin } = await startMonitor([...store, '--only', 'alerter,api'], {
      ...withoutModel(),
      CROSSWIRE_ALERTS: '[{ on: new-story, minPublishers: 1, to: [secret-desk] }]',
      CROSSWIRE_DESTINATIONS: `{ secret-desk: { type: slack, url: "http://127.0.0.1:${(await freePorts(1))[0]}" } }`,
    });
    const reader = bearer(await credential(['token', '--read', ...store]));
    const seenBy = async (headers: Record<string, string>) => {
      const read = async (path: string) => (await request(`${origin}/${path}`, { headers })).body.text();
      const [metrics, health] = [await read('metrics'), await read('healthz')];
      expect(metrics).toContain('crosswire_listed_stories');
      return [metrics.includes(FERRY.title), health.includes('secret-desk'), JSON.parse(health).status];
    };
    await eventually(() => seenBy({})).toEqual([true, true, 'degraded']);
    const strangers = [{ host: 'other.test' }, { 'x-forwarded-for': '192.0.2.1' }] as Record<
      string,
      string
    >[];
    for (const stranger of strangers) {
      expect(await seenBy(stranger)).toEqual([false, false, 'degraded']);
      expect(await seenBy({ ...stranger, ...reader })).toEqual([true, true, 'degraded']);
    }
  });

  it('sets aside a record that crashes the read model, and tries it again only when it is resent', async () => {
    const folder = temporaryFolder();
    const runtime = openEmbeddedRuntime({ folder, retention: Infinity, telemetry: silentTelemetry() });
    onTestFinished(() => runtime.close());
    const writer = new StoryWriter(runtime);
    for (const id of ['before', 'fatal', 'after']) await writer.write(id, ['News']);
    const trap = join(temporaryFolder(), 'trap.mjs');
    writeFileSync(
      trap,
      `import { Stories } from '${new URL('../dist/services/api/model/stories.js', import.meta.url)}';
       const { take } = Stories.prototype;
       Stories.prototype.take = function (record) {
         if (record.value.story?.id === 'fatal') process.kill(process.pid, 'SIGABRT');
         take.call(this, record);
       };`,
    );
    const [port] = await freePorts(1);
    const env = { ...withoutModel(), NODE_OPTIONS: `--import=${pathToFileURL(trap)}` };
    const start = () => new Cli(['run', '--only', 'api', '--data', folder, '--port', `${port}`], { env });
    const listed = async () => (await membersAt(`http://127.0.0.1:${port}`)).ids.sort();
    const letters = async () => (await listDeadLetters(runtime)).items;
    const crashed = [{ stage: 'api', cause: 'handled alone, it crashed (SIGABRT)' }];

    const first = start();
    await eventually(letters).toMatchObject(crashed);
    await resend(runtime, (await letters())[0]!.id);
    await eventually(letters).toMatchObject(crashed);
    await first.stop();

    const second = start();
    await writer.write('later', ['News']);
    await eventually(listed).toEqual(['after', 'before', 'later']);
    expect(second.stderr).not.toContain('crashed');
  });

  it('takes HTTP/1.0 for the sign of a proxy', async () => {
    const { port, host } = new URL((await startMonitor(['--only', 'api'], withoutModel())).origin);
    const socket = connect(Number(port), '127.0.0.1');
    socket.write(`GET /api/v1/stories HTTP/1.0\r\nHost: ${host}\r\n\r\n`);
    expect(await text(socket)).toMatch(/^HTTP\/1.1 401/);
  });
});

describeWithModel('with the model', () => {
  describeWithKafka('run --only api, on Kafka', (broker) => {
    it('shares its token and its sign-outs with other copies', { timeout: 300_000 }, () =>
      expectSharedAccess(['--brokers', broker.address, '--prefix', freshPrefix()]),
    );

    it('serves what another process summarizes, and sends it corrections', { timeout: 300_000 }, async () => {
      const store = ['--brokers', broker.address, '--prefix', freshPrefix()];
      const { origin } = await startMonitor([...store, '--only', 'api']);
      await startMonitor([...store, '--only', 'embed,cluster,summarizer']);
      await publish(store, FERRY, CHESS);
      await eventually(async () => (await membersAt(origin)).members).toEqual(['chess', 'ferry']);
      expect((await fetch(`${origin}/readyz`)).status).toBe(200);

      const [one, other] = (await membersAt(origin)).ids;
      const post = await posterFor(store);
      await post(`${origin}/api/v1/stories/${one}/merge`, { with: other });
      await eventually(async () => (await membersAt(origin)).members).toEqual(['chess ferry']);
      const events = (await fetch(`${origin}/api/v1/events?after=/`)).body!.pipeThrough(
        new TextDecoderStream(),
      );
      let text = '';
      for await (text of events) if (text.includes('crosswire.story.merged')) break;
      expect(text).toMatch(/^id: \d+:\d+/m);
    });
  });
});
