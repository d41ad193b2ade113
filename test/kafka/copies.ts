import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Running, Task } from '../../libs/stream/index.ts';
import { runToEnd, send, sink, source, stage, summing, valuesOf } from '../contract/stages.ts';
import { temporaryFolder } from '../support/folders.ts';
import type { TestBroker } from '../support/kafka.ts';
import { adminOf, createTopic, PATIENTLY, watched, worldOn } from './world.ts';

const RESTORED = 'crosswire_kafka_restored_records_total';

const statusOf = async (running: Running) => (await running.status())[0]!;
const reaches = (running: Running, phase: string) =>
  expect.poll(async () => (await statusOf(running)).phase, PATIENTLY).toBe(phase);

export function copyCases(broker: TestBroker): void {
  it('keeps a second copy of a single task standing by, until the first stops', async () => {
    const { connect } = worldOn(broker);
    const [one, two] = [await connect(), await connect()];
    const single = summing({ tasks: 'single' });
    await send(one, 'a', 1);
    const first = await one.start([single]);
    await first.drain();
    const second = await two.start([single]);
    await reaches(second, 'standby');
    await first.stop();
    await send(two, 'a', 2);
    await second.drain();
    expect(await valuesOf(two, sink)).toEqual([1, 3]);
    expect(await statusOf(second)).toMatchObject({ phase: 'running', handled: 1, lag: 0 });
  });

  it("lets a guest drain another process's tasks, and gives it none of them", async () => {
    const { connect } = worldOn(broker);
    const debounce = stage('debounce', (task: Task) => {
      const held = task.state.table<number>('held');
      return {
        handle(inputs) {
          for (const { key, value } of inputs) held.set(key!, value as number);
        },
        tick({ draining }) {
          for (const [key, value] of draining ? [...held.entries()] : []) {
            task.emit(sink, key, value);
            held.delete(key);
          }
        },
      };
    });
    await reaches(await (await connect()).start([debounce]), 'running');
    const guest = await connect({ guest: true });
    await guest.publish(
      source,
      [...'abcdef'].map((key) => ({ key, value: 1 })),
    );
    const visiting = await guest.start([debounce]);
    await visiting.drain();
    expect(await valuesOf(guest, sink)).toHaveLength(6);
    expect(await statusOf(visiting)).toMatchObject({ phase: 'standby', handled: 0 });
  });

  it("shows its offsets and its members' partitions to Kafka's own tools", async () => {
    const { prefix, connect } = worldOn(broker, { partitions: 1 });
    const runtime = await connect();
    await send(runtime, 'a', 1, 2, 3);
    await (await runtime.start([summing()])).drain();
    const admin = await adminOf(broker);
    const offsets = () => admin.fetchOffsets({ groupId: `${prefix}sum` });
    await expect
      .poll(offsets, PATIENTLY)
      .toMatchObject([{ topic: `${prefix}source`, partitions: [{ offset: '3' }] }]);
    const { groups } = await admin.describeGroups([`${prefix}sum`]);
    expect(String(groups[0]!.members[0]!.memberAssignment)).toContain(`${prefix}source`);
  });

  it('keeps its tasks through a step that holds the thread for longer than the session', async () => {
    const telemetry = watched();
    const runtime = await worldOn(broker, { partitions: 1, sessionTimeout: '10s' }).connect({ telemetry });
    await send(runtime, 'a', 1);
    const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 12_000);
    await runToEnd(runtime, summing({}, block));
    expect(await valuesOf(runtime, sink)).toEqual([1]);
    expect(telemetry.warnings.filter((line) => line.includes('sessionTimeout'))).toEqual([]);
  });
}

export function cacheCases(broker: TestBroker): void {
  /** Sends the values, runs a process on the folder, and tells what it took. */
  async function visit(world: ReturnType<typeof worldOn>, folder: string, values: Record<string, number>) {
    const telemetry = watched();
    const runtime = await world.connect({ folder, telemetry });
    await runtime.publish(
      source,
      Object.entries(values).map(([key, value]) => ({ key, value })),
    );
    await runToEnd(runtime, summing());
    const last = (await valuesOf(runtime, sink)).at(-1);
    return { last, restored: await telemetry.metric(RESTORED), warnings: telemetry.warnings.join() };
  }
  const fresh = () => [worldOn(broker, { partitions: 1 }), temporaryFolder()] as const;

  it('reads only the changes that it has missed', async () => {
    const [world, folder] = fresh();
    await visit(world, folder, { a: 1, b: 1, c: 1 });
    expect(await visit(world, temporaryFolder(), { a: 2 })).toMatchObject({ last: 3, restored: 3 });
    expect(await visit(world, folder, { a: 4 })).toMatchObject({ last: 7, restored: 1 });
  });

  it('is built again when it is damaged', async () => {
    const [world, folder] = fresh();
    await visit(world, folder, { a: 1 });
    const copy = temporaryFolder();
    cpSync(folder, copy, { recursive: true });
    for (const suffix of ['-wal', '-shm'])
      rmSync(join(copy, `kafka-cache/0.sqlite${suffix}`), { force: true });
    writeFileSync(join(copy, 'kafka-cache/0.sqlite'), 'x'.repeat(8192));
    const warnings = expect.stringContaining('is built again');
    expect(await visit(world, copy, { a: 2 })).toMatchObject({ last: 3, warnings });
  });

  it('is not trusted for another changelog of the same name', async () => {
    const [world, folder] = fresh();
    await visit(world, folder, { a: 100 });
    const admin = await adminOf(broker);
    await admin.deleteTopics({ topics: ['source', 'sum-changelog'].map((name) => world.prefix + name) });
    await expect.poll(() => admin.listTopics(), PATIENTLY).not.toContain(`${world.prefix}sum-changelog`);
    await visit(world, temporaryFolder(), { b: 1, c: 1, d: 1 });
    expect(await visit(world, folder, { a: 1 })).toMatchObject({ last: 1 });
  });

  it('is not trusted once the changelog may have forgotten a removal', async () => {
    const [world, folder] = fresh();
    const forgetful = { 'cleanup.policy': 'compact', 'delete.retention.ms': 1 };
    await createTopic(broker, `${world.prefix}sum-changelog`, 1, forgetful);
    await visit(world, folder, { a: 1, b: 1 });
    expect(await visit(world, folder, { a: 1 })).toMatchObject({ last: 2, restored: 2 });
  });
}
