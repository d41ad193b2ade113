import { json } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { DEFAULT_MODEL, encoderName } from '../libs/models/encoder/model.ts';
import { crosswire } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithKafka, freshPrefix } from './support/kafka.ts';
import { publish, startMonitor } from './support/served.ts';
import { startSite } from './support/site.ts';

const PATIENTLY = { timeout: 100_000, interval: 250 };

function watching(origin: string) {
  return {
    health: () => expect.poll(async () => (await fetch(`${origin}/healthz`)).json(), PATIENTLY),
    metric: (series: string) =>
      expect.poll(async () => {
        const lines = (await (await fetch(`${origin}/metrics`)).text()).split('\n');
        return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
      }, PATIENTLY),
  };
}

it('waits out an embeddings server that fails for every text, and sets aside the one that it goes on failing for', async () => {
  let fails = (_text: string) => false;
  const embedding = Array(DEFAULT_MODEL.width).fill(1);
  const server = await startSite({
    '/v1/embeddings': (request, response) =>
      void json(request).then(({ input }: any) =>
        input.some(fails)
          ? response.writeHead(500).end()
          : response.end(JSON.stringify({ data: input.map(() => ({ embedding })) })),
      ),
  });
  const store = ['--data', temporaryFolder()];
  const { cli, origin } = await startMonitor(['--only', 'embed', ...store], {
    CROSSWIRE_ENCODER_SERVER_URL: server.url('/v1'),
    CROSSWIRE_ENCODER_SERVER_MODEL: encoderName(DEFAULT_MODEL),
    CROSSWIRE_ENCODER_SERVER_RETRY_FOR: '50ms',
  });
  const { health, metric } = watching(origin);
  await metric('crosswire_encoder_ready').toBe(1);

  fails = () => true;
  const titles = ['A ferry is late', 'A cursed headline', 'A bridge opens'];
  await publish(store, ...titles.map((title) => ({ id: title, title, lang: 'en' })));
  await health().toMatchObject({ status: 'degraded', problems: [expect.stringContaining('answered 500')] });
  await metric('crosswire_waiting_causes').toBe(1);

  fails = (text) => text.includes('cursed');
  await metric('crosswire_encoder_articles_total').toBe(2);
  await health().toMatchObject({ status: 'ok', problems: [] });
  const letters = await crosswire(['tail', 'dead-letters', '--no-follow', '--json', ...store]);
  expect(letters.rows()).toHaveLength(1);
  expect(letters.stdout).toMatch(/"The embeddings server .* answered 500.*A cursed headline/);
  expect((await cli.stop()).status).toBe(0);
}, 300_000);

describeWithKafka('on Kafka', (broker) => {
  it('is degraded for as long as the brokers are down, and a metric shows it', async () => {
    const store = ['--brokers', broker.address, '--prefix', freshPrefix()];
    const { origin } = await startMonitor(['--only', 'cluster', ...store], {
      CROSSWIRE_KAFKA_PARTITIONS: '1',
    });
    const { health, metric } = watching(origin);
    await health().toMatchObject({ status: 'ok', stages: [{ phase: 'running' }] });
    await metric('crosswire_kafka_outage_seconds').toBe(0);

    await broker.stop();
    await health().toMatchObject({ status: 'degraded', problems: [expect.stringContaining(broker.address)] });
    await metric('crosswire_kafka_outage_seconds').toBeGreaterThan(5);
    expect((await fetch(`${origin}/healthz`)).status).toBe(200);

    await broker.start();
    await health().toMatchObject({ status: 'ok', problems: [] });
    await metric('crosswire_kafka_outage_seconds').toBe(0);
  }, 400_000);
});
