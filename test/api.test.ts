import { describe, expect, it } from 'vitest';
import { crosswire, withoutModel } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithKafka, freshPrefix } from './support/kafka.ts';
import { describeWithModel } from './support/model.ts';
import { AFTER_INGEST, publish, startMonitor } from './support/served.ts';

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

const post = (url: string, body: object) =>
  fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });

describe('run, with the API', () => {
  it("keeps an analyst's merge and take-out, across further articles and a restart", async () => {
    const [store, env] = [['--data', temporaryFolder()], withoutModel()];
    await publish(store, FERRY, { ...FERRY, id: 'ferry2', title: `${FERRY.title}, police say` }, CHESS);
    let { origin, cli } = await startMonitor([...store, ...AFTER_INGEST], env);
    const members = async () => (await membersAt(origin)).members;
    await eventually(members).toEqual(['chess', 'ferry ferry2']);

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
    const { origin } = await startMonitor(['--only', 'api'], withoutModel());
    const statusFor = async (url: string) => {
      const body = new Blob([JSON.stringify({ url })]).stream();
      const headers = { 'content-type': 'application/json' };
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

  it('does not start without a token where other machines can reach it', async () => {
    const { status, stderr } = await crosswire(['run', '--only', 'api'], {
      env: { CROSSWIRE_HOST: '0.0.0.0' },
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining('CROSSWIRE_TOKEN')]);
  });

  it('leaves the routes for operators open when it has a token', async () => {
    const { origin } = await startMonitor(['--only', 'api'], {
      ...withoutModel(),
      CROSSWIRE_TOKEN: 'a-token-of-some-length',
    });
    const statuses = ['healthz', 'metrics', 'api/v1/stories'].map(
      async (path) => (await fetch(`${origin}/${path}`)).status,
    );
    expect(await Promise.all(statuses)).toEqual([200, 200, 401]);
  });
});

describeWithModel('with the model', () => {
  describeWithKafka('run --only api, on Kafka', (broker) => {
    it('serves what another process summarizes, and sends it corrections', { timeout: 300_000 }, async () => {
      const store = ['--brokers', broker.address, '--prefix', freshPrefix()];
      const { origin } = await startMonitor([...store, '--only', 'api']);
      await startMonitor([...store, '--only', 'embed,cluster,summarizer']);
      await publish(store, FERRY, CHESS);
      await eventually(async () => (await membersAt(origin)).members).toEqual(['chess', 'ferry']);
      expect((await fetch(`${origin}/readyz`)).status).toBe(200);

      const [one, other] = (await membersAt(origin)).ids;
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
