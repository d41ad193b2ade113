import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { sink, stage } from '../../../test/contract/stages.ts';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { topics } from '../../events/index.ts';
import { STORE_FORMAT, storeIn } from '../embedded/format.ts';
import { RecordLog } from '../embedded/record-log.ts';
import { StageStore } from '../embedded/stage-store.ts';
import { SqliteFile } from '../sqlite/index.ts';
import { type Change, MemoryStore } from '../state/index.ts';
import type { Output } from '../task/index.ts';
import { decompress } from './compression.ts';
import { PackedStore, Packs } from './index.ts';

const ALL = { from: '', to: '\u{10ffff}' };
const noise = (seed: unknown, outputLength: number) =>
  createHash('shake128', { outputLength }).update(String(seed)).digest();
const text = (seed: unknown, length = 300) => JSON.stringify({ text: noise(seed, length).toString('hex') });
const hex = (bytes?: Uint8Array) => bytes && Buffer.from(bytes).toString('hex');

function fileIn(folder = temporaryFolder(), format = STORE_FORMAT) {
  const file = new SqliteFile(storeIn(folder), format);
  onTestFinished(() => file.close());
  file.exec('PRAGMA synchronous = OFF');
  return file;
}

/** As a new process has it, with nothing in memory. */
function open(file = fileIn()) {
  const packs = new Packs(file);
  const log = new RecordLog(file, packs);
  const packed = new PackedStore(file, packs, () => log.takeFromJournal());
  packed.recover();
  return {
    file,
    log,
    packed,
    state: packed.stateOf('task'),
    commit: (changes: Change[], outputs: Output[] = [], task = 'task') =>
      packed.commit(task, changes, { rows: log.rowsOf(outputs, 0) }),
    stored: (table = 'packs') =>
      file
        .prepare<[Uint8Array]>(`SELECT bytes FROM ${table}`)
        .all()
        .map(([bytes]) => Buffer.from(bytes)),
  };
}

it('reads as a store in memory does, whenever it settles or restarts, and keeps nothing once all is removed', () => {
  const file = fileIn();
  const value = fc
    .tuple(fc.nat(), fc.constantFrom(0, 5, 30, 400, 20_000), fc.nat(2))
    .map(
      ([seed, length, kind]) =>
        [Buffer.from(text(seed, length)), noise(seed, length), Buffer.alloc(length)][kind],
    );
  const key = fc
    .tuple(fc.constantFrom('a/', 'a-b/', 'b/', 'a'), fc.constantFrom('', '1', '1/é', 'Z'))
    .map((parts) => parts.join(''));
  const step = fc.record({
    changes: fc.array(fc.tuple(key, fc.option(value, { freq: 3 })), { maxLength: 8 }),
    next: fc.constantFrom('settle', 'restart', 'go on'),
    range: fc.record({ from: key, to: fc.oneof(key, fc.constant('~')) }),
    limit: fc.integer({ min: 1, max: 9 }),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
      const model = new MemoryStore();
      let store = open(file);
      for (const { changes, next, range, limit } of steps) {
        store.commit(changes);
        for (const change of changes) model.set(...change);
        if (next === 'settle') store.packed.settle();
        if (next === 'restart') store = open(file);
        const read = (from) => [
          changes.map(([name]) => hex(from.get(name))),
          [...from.scan(range, limit), ...from.scan(ALL, 99)].map(([name, bytes]) => [name, hex(bytes)]),
        ];
        expect(read(store.state)).toEqual(read(model));
      }
      store.commit(model.scan(ALL, 99).map(([name]) => [name, null]));
      store.packed.settle();
      expect([store.stored(), store.stored('journal'), file.prepare('SELECT * FROM waste').all()]).toEqual([
        [],
        [],
        [],
      ]);
    }),
    { numRuns: 80 },
  );
});

it('stores once what an article and its story repeat, whichever stages and commits wrote them', () => {
  const { commit, stored, packed, file } = open();
  const stories = Array.from({ length: 200 }, (_, n) => `s${n}`);
  const changes = stories.map((id): Change => [`heads/${id}`, Buffer.from(text(id))]);
  commit(
    [],
    stories.map((id) => ({ topic: topics.articles, key: `of-${id}`, value: text(id) })),
  );
  commit(changes, [], 'other');
  commit(
    changes,
    stories.map((id) => ({ topic: topics.storyParts, key: `${id}/article/of-${id}`, value: text(id) })),
  );
  const records = () =>
    open(file)
      .log.read(topics.articles, 0, 999)
      .map(({ value }) => value);
  expect(records()).toEqual(stories.map((id) => text(id)));
  packed.settle();
  expect(Buffer.concat(stored()).length).toBeLessThan(1.3 * 300 * stories.length);
  expect(records()).toEqual(stories.map((id) => text(id)));
});

it('gives the room of the journal back, and keeps nothing of what came and went in it', () => {
  const { commit, packed, file } = open();
  const pages = () => file.prepare<[number]>('PRAGMA page_count').get()?.[0];
  const empty = pages();
  for (let seed = 0; seed < 50; seed++) commit([['a/b', noise(seed, 20_000)]]);
  commit([['a/b', null]]);
  packed.settle();
  expect(pages()).toBe(empty);
});

it('frees the place of a record that another replaces, or that has been consumed', () => {
  const { commit, stored, log, packed, file } = open();
  for (const seed of 'abc') {
    commit([], [{ topic: topics.storyParts, key: 's/head/', value: text(seed) }]);
    packed.settle();
  }
  expect(log.read(topics.storyParts, 0, 9).map(({ value }) => value)).toEqual([text('c')]);
  commit(
    [],
    [...'de'].map((key) => ({ topic: topics.assignments, key, value: text(key) })),
  );
  packed.settle();
  file.transaction(() => {
    log.subscribe(topics.assignments, 'summarizer');
    log.advance(topics.assignments, 'summarizer', log.read(topics.assignments, 0, 9)[1]);
  });
  commit([]);
  expect(stored()).toHaveLength(1);
});

it('erases a removed value from the journal after an hour, and from its pack after a day', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { commit, stored, file, packed } = open();
  const holds = (key: string) =>
    [...stored(), ...stored('journal')].some((bytes) => decompress(bytes).includes(text(key)));
  commit([...'abcde'].map((key) => [key, Buffer.from(text(key))]));
  commit([['a', null]]);
  packed.settleIfDue();
  expect(holds('a')).toBe(true);
  vi.advanceTimersByTime(3_600_000);
  packed.settleIfDue();
  expect(holds('a')).toBe(false);

  commit([['b', null]]);
  expect(holds('b')).toBe(true);
  file.exec('UPDATE waste SET due = due - 86400');
  commit([]);
  expect(holds('b')).toBe(false);
  expect(Buffer.from(open(file).state.get('c')).toString()).toBe(text('c'));
});

it('settles before it has more small values than it can give rows in a few seconds', () => {
  const { commit, stored } = open();
  commit(Array.from({ length: 100_000 }, (_, n) => [`a/${n}`, Buffer.of(1)]));
  commit([]);
  expect(stored('journal')).toHaveLength(1);
}, 30_000);

it('loses nothing to a commit or a settling that fails', () => {
  const { commit, packed, file, state } = open();
  commit([['a/1', Buffer.from(text(1))]], [{ topic: sink, key: 'a', value: text(2) }]);
  file.exec(`CREATE TRIGGER no_pack BEFORE INSERT ON packs BEGIN SELECT raise(ABORT, 'no room'); END;
    CREATE TRIGGER no_commit BEFORE INSERT ON journal BEGIN SELECT raise(ABORT, 'no room'); END`);
  expect(() =>
    commit([
      ['a/1', null],
      ['b/1', Buffer.from(text(3))],
    ]),
  ).toThrow('no room');
  expect(() => packed.settle()).toThrow('no room');
  file.exec('DROP TRIGGER no_pack; DROP TRIGGER no_commit');
  packed.settle();
  for (const one of [state, open(file).state]) expect(one.scan(ALL, 9).map(([key]) => key)).toEqual(['a/1']);
  expect(open(file).log.read(sink, 0, 9)).toMatchObject([{ value: text(2) }]);
});

it.each(['packs', 'journal'])('says that a damaged value in %s is damaged', (table) => {
  const { commit, file, packed, stored } = open();
  commit([['a', Buffer.from(text('a'))]]);
  if (table === 'packs') packed.settle();
  const [bytes] = stored(table);
  bytes[100] ^= 1;
  file.prepare(`UPDATE ${table} SET bytes = ?`).run(bytes);
  expect(() => open(file).state.get('a')).toThrow(/store.sqlite: it is damaged/);
});

it('takes over the state and records of the format before packs, also if it is killed on the way', () => {
  const folder = temporaryFolder();
  const old = fileIn(folder, { ...STORE_FORMAT, migrations: STORE_FORMAT.migrations.slice(0, 2) });
  const entries = Array.from({ length: 1500 }, (_, n) => [`a/${1000 + n}`, n % 2 ? text(n, 30) : '']);
  const insert = old.prepare("INSERT INTO state VALUES ('task', ?, ?)");
  old.transaction(() => {
    for (const [key, value] of entries) insert.run(key, Buffer.from(value));
  });
  old.prepare("INSERT INTO records VALUES (1, ?, 'a', 0, 0, 1, ?)").run(sink.name, text('b'));
  expect(new RecordLog(old, new Packs(old)).read(sink, 0, 9)).toMatchObject([{ value: text('b') }]);
  old.close();

  const file = fileIn(folder);
  const start = () =>
    new StageStore(
      stage('task', () => ({ handle() {} })),
      open(file),
    );
  expect([start().packSome(), start().packSome(), start().packSome()]).toEqual([true, true, false]);
  open(file).packed.settle();
  expect(
    start()
      .state.scan(ALL, 9999)
      .map(([key, bytes]) => [key, Buffer.from(bytes).toString()]),
  ).toEqual(entries);
  expect(open(file).log.read(sink, 0, 9)).toMatchObject([{ value: text('b') }]);
});

it('reads a pack, a key and a commit as format 3 wrote them', () => {
  const file = fileIn();
  file.exec(`INSERT INTO spaces VALUES (1, 'task', 'a/');
    INSERT INTO packs VALUES (1, 29, x'030e807b227469746c65223a22546865206665727279206973206261636b227d03f1c98c60');
    INSERT INTO entries VALUES (1, x'79afc7b21f2418e23840', NULL, 1, 0, 29);
    INSERT INTO journal VALUES (1, x'0314805b227461736b222c5b5b22612f676f6e65222c6e756c6c5d2c5b22612f6e6577222c325d5d5d0a313203cea9c51a')`);
  expect(
    open(file)
      .state.scan(ALL, 9)
      .map(([key, bytes]) => `${key} ${Buffer.from(bytes)}`),
  ).toEqual(['a/ferry/1é {"title":"The ferry is back"}', 'a/new 12']);
});
