import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import kafkajs, { type ProducerConfig } from 'kafkajs';
import { expect, it, onTestFinished } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { freshPrefix, type TestBroker } from '../support/kafka.ts';
import { clientOf, createTopic, EAGERLY_COMPACTED, PATIENTLY } from './world.ts';

const run = promisify(execFile);
const INSTALLED = resolve('node_modules/kafkajs');

/** A copy of the installed kafkajs with one patch taken out. */
async function without(name: string): Promise<string> {
  const cwd = temporaryFolder();
  const copy = join(cwd, 'node_modules/kafkajs');
  cpSync(INSTALLED, copy, { recursive: true });
  rmSync(join(copy, '.patch-package.json'), { force: true });
  mkdirSync(join(cwd, 'patches'));
  const patch = readdirSync('patches').find((file) => file.includes(name))!;
  cpSync(join('patches', patch), join(cwd, 'patches/kafkajs+2.2.4.patch'));
  writeFileSync(join(cwd, 'package.json'), '{}');
  await run(process.execPath, [resolve('node_modules/patch-package/index.js'), '--reverse'], { cwd });
  return copy;
}

export function patchCases(broker: TestBroker): void {
  async function compare(patch: string, ...topic: string[]) {
    const probe = async (folder: string) => {
      const args = ['test/kafka/patch-probe.cjs', folder, broker.address, ...topic];
      return JSON.parse((await run(process.execPath, args)).stdout);
    };
    return { patched: await probe(INSTALLED), unpatched: await probe(await without(patch)) };
  }

  async function producer(config: ProducerConfig) {
    const made = clientOf(broker).producer({
      ...config,
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
    await made.connect();
    onTestFinished(() => made.disconnect());
    return made;
  }

  it('has a case here for each patch', () => {
    expect(readdirSync('patches').map((file) => file.replace(/^.*\+|\.patch$/g, ''))).toEqual([
      'hide-aborted-records',
      'pass-emptied-batches',
      'rest-when-idle',
      'decode-long-batches',
    ]);
  });

  it('hides the aborted records of two producers on one partition', async () => {
    const topic = `${freshPrefix()}shared`;
    await createTopic(broker, topic, 1);
    const transactions = [];
    for (const value of ['A', 'B']) {
      const transaction = await (await producer({ transactionalId: topic + value })).transaction();
      await transaction.send({ topic, messages: [{ value }] });
      transactions.unshift(transaction);
    }
    for (const transaction of transactions) await transaction.abort();
    await broker.kcat(['-P', '-t', topic], 'last');
    expect(await compare('hide-aborted-records', topic)).toEqual({
      patched: ['last'],
      unpatched: ['A', 'last'],
    });
  });

  it('reads past a batch that compaction emptied', async () => {
    const topic = `${freshPrefix()}singly`;
    await createTopic(broker, topic, 1, EAGERLY_COMPACTED);
    await (await producer({ idempotent: true })).send({ topic, messages: [{ key: 'k', value: 'first' }] });
    const overwrite = async () => {
      await broker.kcat(['-P', '-t', topic, '-k', 'k'], 'last');
      return (await broker.records(topic)).map(({ payload }) => payload);
    };
    await expect.poll(overwrite, PATIENTLY).not.toContain('first');
    expect(await compare('pass-emptied-batches', topic)).toEqual({ patched: ['last'], unpatched: 'stalled' });
  });

  it('sets no timers while idle', async () => {
    expect(await compare('rest-when-idle')).toEqual({ patched: 'at rest', unpatched: 'spinning' });
  });

  it('reads a batch of very many records', async () => {
    const topic = `${freshPrefix()}long`;
    await createTopic(broker, topic, 1);
    const oneBatch = [
      'linger.ms=60000',
      'batch.num.messages=150001',
      'batch.size=9000000',
      'message.max.bytes=9000000',
      'queue.buffering.max.messages=200000',
    ];
    const settings = oneBatch.flatMap((setting) => ['-X', setting]);
    await broker.kcat(['-P', '-t', topic, '-z', 'gzip', ...settings], `${'x\n'.repeat(150_000)}last\n`);
    expect(await compare('decode-long-batches', topic)).toEqual({
      patched: ['x', 'last'],
      unpatched: expect.stringContaining('call stack'),
    });
  });
}
