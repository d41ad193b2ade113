import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kafka } from 'cloudevents';
import kafkajs from 'kafkajs';
import { expect, it, onTestFinished } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { sampleAlert } from '../../services/alerter/index.ts';
import { runToEnd, send, sink, stage, summing, valuesOf } from '../contract/stages.ts';
import { temporaryFolder } from '../support/folders.ts';
import type { TestBroker } from '../support/kafka.ts';
import { adminOf, clientOf, createTopic, watched, worldOn } from './world.ts';

/** In the protocol's order, from 1. */
const CODECS = ['gzip', 'snappy', 'lz4', 'zstd'];
const BATCH_ATTRIBUTES = 21;

/** Passes each number on under one key. */
const copying = stage('copy', (task) => ({
  handle(inputs) {
    for (const { value } of inputs) task.emit(sink, 'all', value as number);
  },
}));

export function inputCases(broker: TestBroker): void {
  async function ready(config = {}) {
    const { prefix, connect } = worldOn(broker, { partitions: 1 });
    const runtime = await connect();
    await createTopic(broker, `${prefix}source`, 1, config);
    const produce = (input: string | Buffer, ...args: string[]) =>
      broker.kcat(['-P', '-t', `${prefix}source`, ...args], input);
    return { prefix, connect, runtime, produce };
  }

  // Java frames snappy in its own way, and the broker compresses with Java's codecs.
  it.each(
    CODECS.flatMap((codec) => [
      [codec, 'librdkafka'],
      [codec, 'Java'],
    ]),
  )("takes another producer's records, with no key, in %s as %s writes it", async (codec, writer) => {
    const { prefix, runtime, produce } = await ready(writer === 'Java' ? { 'compression.type': codec } : {});
    // Enough to span several blocks of a codec.
    const numbers = [...Array(100).keys()];
    const padding = () => [...randomBytes(2000)].map((byte) => ' \t\r'[byte % 3]).join('');
    await produce(
      numbers.map((n) => `${n}${padding()}\n`).join(''),
      '-z',
      writer === 'Java' ? 'none' : codec,
    );
    const segment = readFileSync(join(broker.folder, `data/${prefix}source-0/${'0'.repeat(20)}.log`));
    expect(CODECS[(segment.readInt16BE(BATCH_ATTRIBUTES) & 7) - 1]).toBe(codec);
    await runToEnd(runtime, copying);
    expect(await valuesOf(runtime, sink)).toEqual(numbers);
  });

  it.each(CODECS)('passes over a batch in %s that unpacks to too much, with a dead letter', async (codec) => {
    const { connect, runtime, produce } = await ready({ 'max.message.bytes': 5e7 });
    await produce('1\n');
    const file = join(temporaryFolder(), 'record');
    writeFileSync(file, `2${' '.repeat(17e6)}`);
    await produce('', '-z', codec, '-X', 'message.max.bytes=50000000', file);
    await produce('3\n');
    await runToEnd(await connect({ kafka: { partitions: 1, batchLimit: '16MB' } }), copying);
    expect(await valuesOf(runtime, sink)).toEqual([1, 3]);
    expect(await valuesOf(runtime, topics.deadLetters)).toMatchObject([
      { cause: expect.stringMatching(/offsets 1 to 1 .*more than 16 MB \(kafka.batchLimit\)/) },
    ]);
  });

  it('writes events that the CloudEvents SDK accepts', async () => {
    const { prefix, connect } = worldOn(broker, { partitions: 1 });
    const event = sampleAlert({ languages: ['en'], publicUrl: 'http://desk.test' }, Date.now());
    await (await connect({ topics: [topics.alerts] })).publish(topics.alerts, [{ key: 's', value: event }]);
    const [{ key, payload, headers }] = (await broker.records(`${prefix}alerts`)) as [any];
    const received: any = Kafka.toEvent({
      key,
      value: payload,
      headers: { [headers[0]]: headers[1] },
      body: payload,
    });
    expect([received.id, received.data]).toEqual([event.id, event.data]);
  });

  it('sends what is not JSON or not UTF-8 to dead-letters, and takes a byte order mark', async () => {
    const { runtime, produce } = await ready();
    const lines = [Buffer.from('k:1\nk:{oops\nk:"caf'), Buffer.of(0xe9), Buffer.from('"\nk:\ufeff2\n')];
    await produce(Buffer.concat(lines), '-K', ':');
    await runToEnd(runtime, copying);
    expect(await valuesOf(runtime, sink)).toEqual([1, 2]);
    expect(await valuesOf(runtime, topics.deadLetters)).toMatchObject([
      { cause: expect.stringMatching(/^not JSON/), value: '{oops', origin: { topic: 'source', offset: '1' } },
      { cause: 'not UTF-8', key: 'k', origin: { partition: 0, offset: '2' } },
    ]);
  });

  it('commits a step that is larger than a batch, and a record that is', async () => {
    const { connect, runtime } = await ready();
    const sizes = [...Array(40).fill(100_000), 3_000_000];
    const found: number[] = [];
    const hoarding = stage('hoard', (task) => {
      const hoard = task.state.table<string>('hoard');
      found.push(...[...hoard.entries()].map(([, text]) => text.length));
      return {
        handle() {
          for (const [index, size] of sizes.entries())
            hoard.set(`${index + 10}`, randomBytes(size / 2).toString('hex'));
        },
      };
    });
    await send(runtime, 'a', 1);
    await runToEnd(runtime, hoarding);
    await runToEnd(await connect(), hoarding);
    expect(found).toEqual(sizes);
  });

  it("passes over another producer's aborted transaction", async () => {
    const { prefix, runtime } = await ready();
    const options = { transactionalId: prefix, createPartitioner: kafkajs.Partitioners.DefaultPartitioner };
    const producer = clientOf(broker).producer(options);
    await producer.connect();
    onTestFinished(() => producer.disconnect());
    const transaction = await producer.transaction();
    await transaction.send({ topic: `${prefix}source`, messages: [{ key: 'a', value: '100' }] });
    await send(runtime, 'a', 1);
    await transaction.abort();
    await runToEnd(runtime, summing());
    expect(await valuesOf(runtime, sink)).toEqual([1]);
  });

  it('reports input that retention removed unread, and goes on', async () => {
    const { prefix, connect, runtime } = await ready();
    await send(runtime, 'a', 1);
    await runToEnd(runtime, summing());
    await send(runtime, 'a', 10, 10, 2);
    const partitions = [{ partition: 0, offset: '3' }];
    const admin = await adminOf(broker);
    // This loads the metadata that kafkajs needs for the next call.
    await admin.fetchTopicOffsets(`${prefix}source`);
    await admin.deleteTopicRecords({ topic: `${prefix}source`, partitions });
    const telemetry = watched();
    await runToEnd(await connect({ telemetry }), summing());
    expect(await valuesOf(runtime, sink)).toEqual([1, 3]);
    expect(telemetry.warnings.join()).toContain('sum missed up to 2 records');
    expect(await telemetry.metric('crosswire_kafka_skipped_offsets_total')).toBe(2);
  });
}
