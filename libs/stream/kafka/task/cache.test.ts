import { closeSync, openSync, truncateSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../../../../test/support/folders.ts';
import { silentTelemetry } from '../../../platform/telemetry/index.ts';
import { Cache, type TaskCache } from './cache.ts';

const MARK = { offset: 1, lineage: 'a', time: 1 };
const VALUE = Buffer.from(JSON.stringify({ text: 'The ferry has reached the harbour. '.repeat(3) }));

/** A filled cache that `harm` has been at. Each use of what it gives is a start. */
function harmed(harm: (path: string, database: Database.Database) => void) {
  const folder = temporaryFolder();
  function start<T>(use: (task: TaskCache) => T): T {
    const cache = new Cache(folder, silentTelemetry().log);
    try {
      return use(cache.of('task'));
    } finally {
      cache.close();
    }
  }
  start((task) => task.apply([['table/a', VALUE]], MARK));
  const path = join(folder, 'kafka-cache/0.sqlite');
  const database = new Database(path);
  database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  harm(path, database);
  database.close();
  return start;
}

function expectRebuiltAfterUse(start: ReturnType<typeof harmed>): void {
  expect(start((task) => task.mark)).toEqual(MARK);
  expect(() => start((task) => task.state.get('table/a'))).toThrow('is damaged, and will be built again');
  expect(start((task) => task.mark)).toBeUndefined();
  start((task) => task.apply([['table/a', VALUE]], MARK));
  expect(start((task) => Buffer.from(task.state.get('table/a')!))).toEqual(VALUE);
}

it('builds a cache again once a pack has turned out to be damaged', () => {
  expectRebuiltAfterUse(harmed((_, database) => database.exec("UPDATE packs SET bytes = x'0102'")));
});

it('does not read a large cache whole at a start, and builds it again once damage is met', () => {
  const start = harmed((path, database) => {
    const [page, size] = database
      .prepare("SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'packs'")
      .raw()
      .get() as number[];
    const descriptor = openSync(path, 'r+');
    writeSync(descriptor, 'x'.repeat(size), (page - 1) * size);
    closeSync(descriptor);
    truncateSync(path, 2 ** 29);
  });
  expectRebuiltAfterUse(start);
});
