import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { kafkaSettings } from '../../libs/platform/settings/index.ts';
import { accessOf, Cluster, Producer } from '../../libs/stream/kafka/client/index.ts';
import { runToEnd, send, sink, source, summing, valuesOf } from '../contract/stages.ts';
import type { TestBroker } from '../support/kafka.ts';
import {
  adminOf,
  createTopic,
  DAY,
  PATIENTLY,
  partitionCount,
  topicSettings,
  watched,
  worldOn,
} from './world.ts';

const SHARED = ['source', 'middle', 'sink', 'table', 'dead-letters'];

async function repartition(broker: TestBroker, names: string[], count: number) {
  await (await adminOf(broker)).createPartitions({
    topicPartitions: names.map((topic) => ({ topic, count })),
  });
  for (const name of names) await expect.poll(() => partitionCount(broker, name), PATIENTLY).toBe(count);
}

export function provisioningCases(broker: TestBroker): void {
  it('creates nothing in order to read, and follows a topic that is made later', async () => {
    const { prefix, connect } = worldOn(broker);
    const runtime = await connect();
    const next = runtime
      .read(source, { after: await runtime.end(source), follow: true })
      [Symbol.asyncIterator]()
      .next();
    expect(await valuesOf(runtime, source)).toEqual([]);
    expect(await partitionCount(broker, `${prefix}source`)).toBe(0);
    await send(runtime, 'a', 1);
    expect((await next).value).toMatchObject({ key: 'a', value: 1 });
  });

  it('ends with one set of topics when processes with different settings race to make it', async () => {
    const { prefix, connect } = worldOn(broker);
    const wishes = [2, 3, 2, 3];
    const runtimes = await Promise.all(wishes.map((partitions) => connect({ kafka: { partitions } })));
    const outcomes = await Promise.allSettled(runtimes.map((runtime) => send(runtime, 'a', 1)));
    const [count, ...others] = await Promise.all(SHARED.map((name) => partitionCount(broker, prefix + name)));
    expect(others).toEqual([count, count, count, count]);
    expect(outcomes.map(({ status }) => status === 'fulfilled')).toEqual(
      wishes.map((wish) => wish === count),
    );
    expect(outcomes.find(({ status }) => status === 'rejected')).toMatchObject({
      reason: { message: expect.stringMatching(/^kafka.partitions is \d, and the topics have \d. Leave/) },
    });
  });

  it('begins no transaction on a partition until its leader answers', async () => {
    const topic = `${worldOn(broker).prefix}late`;
    const { log, warnings } = watched();
    const cluster = new Cluster(accessOf(z.object(kafkaSettings).parse({ brokers: broker.address }), log));
    onTestFinished(() => cluster.close());
    const producer = await Producer.open(cluster, topic);
    const outcome = producer.commit([{ topic, partition: 0, key: 'a', value: '1' }]).catch((error) => error);
    await expect.poll(() => warnings.join(), PATIENTLY).toContain(`topic ${topic}`);
    await createTopic(broker, topic, 1);
    expect(Object.values(await outcome)).toEqual([0]);
    expect(await broker.kcat(['-C', '-t', topic, '-c', '1', '-q'])).toBe('1\n');
  });

  it('takes the partition count from a topic that is there', async () => {
    const { prefix, connect } = worldOn(broker, {});
    await createTopic(broker, `${prefix}source`, 3);
    await send(await connect(), 'a', 1);
    expect(await partitionCount(broker, `${prefix}sink`)).toBe(3);
  });

  it("puts a key on the partition that Java's client picks", async () => {
    const { prefix, connect } = worldOn(broker, { partitions: 5 });
    const keys = ['a', 'bb', 'ccc', 'dddd', 'story-17', 'https://example.org/é', '東京', '😀'];
    await (await connect()).publish(
      source,
      keys.map((key) => ({ key, value: 1 })),
    );
    const asJava = ['-P', '-t', `${prefix}sink`, '-K', ' ', '-X', 'partitioner=murmur2_random'];
    await broker.kcat(asJava, keys.map((key) => `${key} 1\n`).join(''));
    const placesIn = async (topic: string) =>
      Object.fromEntries(
        (await broker.records(prefix + topic)).map(({ key, partition }) => [key, partition]),
      );
    const ours = await placesIn('source');
    expect(ours).toEqual(await placesIn('sink'));
    expect(new Set(Object.values(ours)).size).toBeGreaterThan(2);
  });

  it('keeps one order across keys when asked to', async () => {
    const runtime = await worldOn(broker).connect();
    const numbers = [...Array(50).keys()];
    await runtime.publish(
      source,
      numbers.map((value) => ({ key: `k${value}`, value })),
      { inOneOrder: true },
    );
    expect(await valuesOf(runtime, source)).toEqual(numbers);
  });

  it.each([
    ['sink', { 'cleanup.policy': 'compact' }, 'cleanup.policy=compact and must have delete'],
    [
      'sum-changelog',
      { 'cleanup.policy': 'compact,delete' },
      'cleanup.policy=compact,delete and must have compact',
    ],
    [
      'source',
      { 'unclean.leader.election.enable': true },
      'unclean.leader.election.enable=true and must have false',
    ],
  ])('refuses %s with %o', async (name, config, message) => {
    const { prefix, connect } = worldOn(broker);
    await createTopic(broker, prefix + name, 2, config);
    const started = (await connect()).start([summing()]);
    await expect(started).rejects.toThrow(`${prefix}${name} has ${message}`);
    await expect(started).rejects.toThrow('kafka-configs.sh --alter');
  });

  it('keeps work between stages as long as `retention`, and follows when that is raised, but not lowered', async () => {
    const { prefix, connect } = worldOn(broker);
    const kept = (...names: string[]) =>
      Promise.all(
        names.map(async (name) => (await topicSettings(broker, prefix + name))['retention.ms'] ?? ''),
      );
    const runWith = async (options: object) => runToEnd(await connect(options), summing());
    await createTopic(broker, `${prefix}dead-letters`, 2, { 'retention.ms': -1 });
    await runWith({ retention: 30 * DAY });
    const before = await topicSettings(broker, `${prefix}middle`);
    expect(before['retention.ms']).toBe(`${30 * DAY}`);

    await runWith({ retention: 90 * DAY, guest: true });
    await runWith({ retention: 60 * DAY });
    await runWith({ retention: DAY });
    const raised = `${60 * DAY}`;
    await expect
      .poll(() => kept('middle', 'sink', 'dead-letters'), PATIENTLY)
      .toEqual([raised, raised, '-1']);
    expect(await topicSettings(broker, `${prefix}middle`)).toEqual({ ...before, 'retention.ms': raised });
  });

  it('refuses more replicas than there are brokers', async () => {
    const runtime = await worldOn(broker, { replication: 3 }).connect();
    await expect(send(runtime, 'a', 1)).rejects.toThrow(
      'kafka.replication cannot exceed the number of brokers',
    );
  });

  it('stops when a topic gains partitions, and refuses it from then on, even once all have', async () => {
    const { prefix, connect } = worldOn(broker, {});
    await createTopic(broker, `${prefix}source`, 2);
    const runtime = await connect();
    await send(runtime, 'a', 1);
    const running = await runtime.start([summing()]);
    await running.drain();

    await repartition(broker, [`${prefix}source`], 3);
    const refusal = /source has 3 partitions and must have 2\n.*another --prefix/;
    await expect(running.done).rejects.toThrow(refusal);
    await expect(send(await connect(), 'a', 1)).rejects.toThrow(refusal);

    await repartition(
      broker,
      [...SHARED.slice(1), 'sum-changelog'].map((name) => prefix + name),
      3,
    );
    await expect(runToEnd(await connect(), summing())).rejects.toThrow(
      /have 3 partitions, and had 2.*--prefix/,
    );
    expect(await valuesOf(runtime, sink)).toEqual([1]);
  });
}
