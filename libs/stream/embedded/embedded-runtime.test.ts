import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  gate,
  middle,
  runToEnd,
  send,
  sink,
  source,
  stage,
  summing,
  valuesOf,
} from '../../../test/contract/stages.ts';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { silentTelemetry } from '../../platform/telemetry/index.ts';
import { SqliteFile, tryLock } from '../sqlite/index.ts';
import { batchSizeOf } from '../task/index.ts';
import { backUpStore, restoreStore } from './backup.ts';
import { type EmbeddedOptions, openEmbeddedRuntime } from './embedded-runtime.ts';
import { STORE_FORMAT, storeIn } from './format.ts';
import { MAX_BACKLOG } from './stage-loop.ts';

const PATIENTLY = { timeout: 60_000 };

function open(folder: string, more: Partial<EmbeddedOptions> = {}) {
  const runtime = openEmbeddedRuntime({
    folder,
    retention: 86_400_000,
    telemetry: silentTelemetry(),
    ...more,
  });
  onTestFinished(() => runtime.close());
  return runtime;
}

describe('the embedded runtime', () => {
  it('lets one monitor have a folder, until it stops', async () => {
    const folder = temporaryFolder();
    const [first, second] = [open(folder), open(folder)];
    await send(first, 'a', 1);
    const running = await first.start([summing()]);
    await expect(second.start([summing()])).rejects.toThrow('another monitor is running');
    expect(() => open(folder, { exclusive: true, fresh: true })).toThrow('another monitor is running');
    await running.stop();
    await runToEnd(second, summing());
    expect(await valuesOf(second, sink)).toEqual([1]);
  });

  it('holds a fast stage back while a slow one is behind, and prunes what was consumed', async () => {
    const runtime = open(temporaryFolder());
    const slow = gate();
    const fast = summing({ name: 'fast', outputs: [middle] });
    await send(runtime, 'a', ...Array(3 * MAX_BACKLOG).fill(1));
    const running = await runtime.start([
      fast,
      summing({ name: 'slow', inputs: [middle] }, () => slow.opened),
    ]);
    const waiting = async () => (await valuesOf(runtime, middle)).length;
    await expect.poll(waiting, PATIENTLY).toBeGreaterThanOrEqual(MAX_BACKLOG);
    await new Promise((resolve) => setTimeout(resolve, 500));
    expect(await waiting()).toBeLessThan(MAX_BACKLOG + batchSizeOf(fast));

    slow.open();
    await running.drain();
    expect(await waiting()).toBe(0);
    expect(await valuesOf(runtime, sink)).toHaveLength(3 * MAX_BACKLOG);
  });

  it('lets records go after their retention, but none that a stage has yet to read', async () => {
    const runtime = open(temporaryFolder(), { retention: 1 });
    await send(runtime, 'a', 1);
    await runToEnd(runtime, summing());
    await send(runtime, 'a', 2);
    await runtime.start([summing({ name: 'other', inputs: [middle] })]);
    await expect.poll(() => valuesOf(runtime, source), PATIENTLY).toEqual([2]);
  });

  it('refuses a store of a later format, and leaves it as it is', async () => {
    const folder = temporaryFolder();
    await open(folder).close();
    const database = new Database(join(folder, 'store.sqlite'));
    database.exec('PRAGMA user_version = 99');
    expect(() => open(folder)).toThrow(/has format 99.*upgrade/);
    expect(database.prepare('PRAGMA user_version').raw().get()).toEqual([99]);
    database.close();
  });

  it('upgrades no store under a running monitor of an earlier release', () => {
    const folder = temporaryFolder();
    const earlier = { ...STORE_FORMAT, migrations: STORE_FORMAT.migrations.slice(0, 1) };
    const file = new SqliteFile(storeIn(folder), earlier);
    onTestFinished(() => file.close());
    const version = () => file.prepare<[number]>('PRAGMA user_version').get()?.[0];
    const lock = tryLock(join(folder, 'monitor.lock'));
    expect(() => open(folder)).toThrow('a monitor of an earlier release is running');
    backUpStore(folder, join(temporaryFolder(), 'backup'));
    expect(version()).toBe(1);
    lock?.release();
    open(folder, { exclusive: true });
    expect(version()).toBe(STORE_FORMAT.migrations.length);
  });
});

describe('a backup', () => {
  const addressOf = (name: string) => `https://reader:secret-of-${name}@example.org/${name}/feed.xml`;

  /** A store whose stage has kept three addresses in one commit, and has let go of the first. */
  async function storeOf(holdsSecrets: boolean): Promise<string> {
    const folder = temporaryFolder();
    const runtime = open(folder);
    const keeper = stage(
      'keeper',
      ({ state }) => ({
        handle(inputs) {
          for (const { key, value } of inputs) {
            if (value) state.table('addresses').set(key!, addressOf(key!));
            else state.table('addresses').delete(key!);
          }
        },
      }),
      { inputs: [{ ...source, holdsSecrets }] },
    );
    for (const key of 'abc') await send(runtime, key, 1);
    await runToEnd(runtime, keeper);
    await send(runtime, 'a', 0);
    await runToEnd(runtime, keeper);
    return folder;
  }

  it('has no login that a stage has let go of', async () => {
    const backup = join(temporaryFolder(), 'backup');
    backUpStore(await storeOf(true), backup);
    // Those that stay are in plain sight, so the other is not merely compressed.
    expect([...'abc'].filter((key) => readFileSync(backup).includes(addressOf(key)))).toEqual(['b', 'c']);
  });

  it('is neither made nor restored with a damaged pack', async () => {
    const [folder, backup] = [await storeOf(false), join(temporaryFolder(), 'backup')];
    backUpStore(folder, backup);
    for (const path of [storeIn(folder), backup]) {
      const database = new Database(path);
      database.exec('UPDATE packs SET bytes = substr(bytes, 1, length(bytes) - 1)');
      database.close();
    }
    expect(() => backUpStore(folder, `${backup}-2`)).toThrow('store.sqlite is damaged');
    expect(() => restoreStore(temporaryFolder(), backup)).toThrow('backup is damaged');
  });
});
