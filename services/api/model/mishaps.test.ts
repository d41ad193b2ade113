import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { topics } from '../../../libs/events/index.ts';
import type { Encoder } from '../../../libs/models/encoder/index.ts';
import { InputError } from '../../../libs/platform/errors/index.ts';
import { silentTelemetry } from '../../../libs/platform/telemetry/index.ts';
import { listDeadLetters, resend } from '../../../libs/stream/dead-letters/index.ts';
import type { Runtime } from '../../../libs/stream/index.ts';
import { explain } from '../../../libs/stream/sqlite/explain.ts';
import { SqliteFile } from '../../../libs/stream/sqlite/index.ts';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { startApi } from '../api.ts';
import { eventually, ORIGIN, openStore, serve, serveWith } from '../fixtures/served.ts';
import { History } from './history.ts';
import { Stories } from './stories.ts';

const DAY = 86_400_000;

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

async function lettersOf(runtime: Runtime) {
  const letters = [];
  for await (const { value } of runtime.read(topics.deadLetters, { follow: false })) letters.push(value);
  return letters;
}

/** Has the read model throw once it has taken the head of the story `bad`. */
function plantBug() {
  const { take } = Stories.prototype;
  return vi.spyOn(Stories.prototype, 'take').mockImplementation(function (this: Stories, record) {
    take.call(this, record);
    if (record.value?.kind === 'head' && record.value.story.id === 'bad') throw new TypeError('planted');
  });
}

/** Has every commit to a file of this name fail as on a full disk. */
function fillDisk(name: string) {
  const { exec } = SqliteFile.prototype;
  return vi.spyOn(SqliteFile.prototype, 'exec').mockImplementation(function (this: SqliteFile, sql) {
    if (sql === 'COMMIT' && this.path.endsWith(name))
      throw explain(this.path, Object.assign(new Error(), { code: 'SQLITE_FULL' }));
    exec.call(this, sql);
  });
}

describe('a record that brings out a bug', () => {
  it('is set aside whole, once for all copies, and is taken by a release that is mended', async () => {
    const bug = plantBug();
    const { store, folder, ids, runtime, close } = await serveWith(async (writer) => {
      for (const id of ['before', 'bad', 'after']) await writer.write(id, ['News']);
    });
    expect((await ids()).sort()).toEqual(['after', 'before']);
    const letter = {
      stage: 'api',
      cause: expect.stringContaining('planted'),
      origin: { topic: 'story-parts' },
    };
    await eventually(() => lettersOf(runtime)).toMatchObject([letter]);

    const reading = vi.spyOn(runtime, 'read');
    const other = await serve({ store });
    await eventually(() => reading.mock.calls.map(([topic]) => topic)).toContain(topics.deadLetters);
    await store.writer.write('later', ['News']);
    await eventually(other.ids).toContain('later');
    expect(await lettersOf(runtime)).toHaveLength(1);

    close();
    bug.mockRestore();
    expect(await (await serve({ store, folder })).ids()).toContain('bad');
  });

  it('is tried when it is sent again, and comes back as a new letter if it fails again', async () => {
    const bug = plantBug();
    const { runtime, ids } = await serveWith((writer) => writer.write('bad', ['News']));
    const open = async () => (await listDeadLetters(runtime)).items.map(({ id }) => id);
    for (const isMended of [false, true]) {
      await eventually(open).toHaveLength(1);
      expect(await ids()).toEqual([]);
      if (isMended) bug.mockRestore();
      await resend(runtime, (await open())[0]!);
    }
    await eventually(ids).toEqual(['bad']);
    expect([await open(), (await lettersOf(runtime)).length]).toEqual([[], 2]);
  });

  it('does not come back over a later one', async () => {
    const bug = plantBug();
    const { store, folder, writer, ids, close } = await serveWith((writer) => writer.write('bad', ['One']));
    bug.mockRestore();
    await writer.write('bad', ['Two']);
    await eventually(ids).toEqual(['bad']);
    close();
    expect(await (await serve({ store, folder })).get('stories/bad')).toMatchObject({ revision: 2 });
  });
});

it('encodes the other stories when the encoder fails on one', async () => {
  const encoder = {
    name: 'choosy',
    async encode(texts: string[]) {
      if (texts.includes('Indigestible')) throw new InputError('status 500');
      return texts.map(() => Float32Array.of(1, 0, 0, 0));
    },
  } as unknown as Encoder;
  const { writer, ids } = await serve({ encoder });
  await writer.write('bad', ['Indigestible']);
  await writer.write('good', ['Plain']);
  await eventually(() => ids('q=anything&by=meaning')).toEqual(['good']);
});

describe('a full disk', () => {
  it('is named and waited for, blames no record, and leaves the API answering', async () => {
    const { api, writer, ids, runtime } = await serveWith((writer) => writer.write('old', ['News']));
    const full = fillDisk('read-model.sqlite');
    await writer.write('new', ['News']);
    await eventually(api.problems).toEqual([expect.stringContaining('the disk is full')]);
    expect([await ids(), api.isReady()]).toEqual([['old'], true]);
    full.mockRestore();
    await eventually(ids).toHaveLength(2);
    await eventually(api.problems).toEqual([]);
    expect(await lettersOf(runtime)).toEqual([]);
  });

  it('is waited for at the first start too', async () => {
    const { runtime } = openStore();
    const full = fillDisk('.sqlite');
    const api = await startApi({
      ...{ runtime, folder: temporaryFolder(), telemetry: silentTelemetry(), encoder: () => undefined },
      settings: { languages: ['en'], host: '127.0.0.1', publicUrl: ORIGIN, retention: DAY },
    });
    onTestFinished(api.close);
    const status = async () => (await api.fetch(new Request(`${ORIGIN}/api/v1/stories`))).status;
    await eventually(api.problems).toHaveLength(2);
    expect(await status()).toBe(503);
    full.mockRestore();
    await eventually(api.problems).toEqual([]);
    expect([await status(), api.keyring.tokenFor('change')]).toEqual([200, expect.anything()]);
  });
});

it('builds a damaged read model again', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'read-model.sqlite'), 'Not a database. '.repeat(100));
  expect(await (await serveWith((writer) => writer.write('s', ['News']), { folder })).ids()).toEqual(['s']);
});

it.each(['marks', 'stories'])('builds it again when only the table %s is damaged', async (table) => {
  const { store, folder: first, close } = await serveWith((writer) => writer.write('s', ['News']));
  close();
  const folder = temporaryFolder();
  const path = join(folder, 'read-model.sqlite');
  const original = new Database(join(first, 'read-model.sqlite'));
  original.exec(`VACUUM INTO '${path}'`);
  const pages = new Database(path)
    .prepare('SELECT rootpage FROM sqlite_schema WHERE tbl_name = ?')
    .raw()
    .all(table);
  const bytes = readFileSync(path);
  for (const [page] of pages as [number][]) bytes.fill(0xff, (page - 1) * 4096, page * 4096);
  writeFileSync(path, bytes);

  const { api, get } = await serve({ store, folder });
  await eventually(() => get('stories')).toMatchObject({ items: [{ id: 's' }] });
  await eventually(api.problems).toEqual([]);
});

it('removes the revisions and alerts that their topics have lost, and none for a clock that is ahead', async () => {
  const { store, folder, writer, close } = await serveWith(async (writer) => {
    await writer.write('s', ['News']);
    await writer.alert('s', 'new-story');
  });
  close();
  vi.setSystemTime(Date.now() + 365 * DAY);
  await writer.write('s', ['More']);
  async function countsAfterExpiry() {
    const expiring = vi.spyOn(History.prototype, 'expire').mockClear();
    const { get, close } = await serve({ store, folder });
    await eventually(() => expiring.mock.calls.map(([table]) => table)).toContain('alerts');
    const pages = [await get('stories/s/revisions'), await get('alerts')];
    close();
    return pages.map(({ items }) => items.length);
  }
  expect(await countsAfterExpiry()).toEqual([2, 1]);

  // As if the topics had lost all but that of today.
  const { read } = store.runtime;
  vi.spyOn(store.runtime, 'read').mockImplementation(async function* (topic, options) {
    for await (const record of read.call(store.runtime, topic, options))
      if (record.time > Date.now() - DAY) yield record;
  });
  expect(await countsAfterExpiry()).toEqual([1, 0]);
});
