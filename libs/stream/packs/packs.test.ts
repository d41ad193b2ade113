import { createHash } from 'node:crypto';
import { inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { sink } from '../../../test/contract/stages.ts';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { topics } from '../../events/index.ts';
import { STORE_FORMAT, storeIn } from '../embedded/format.ts';
import { RecordLog } from '../embedded/record-log.ts';
import { SqliteFile } from '../sqlite/index.ts';
import type { Change } from '../state/index.ts';
import { type Output, SqliteState } from '../task/index.ts';
import { DICTIONARY } from './format.ts';
import { Packs } from './index.ts';

const ALL = { from: '', to: '\u{10ffff}' };
const noise = (seed: unknown, outputLength: number) =>
  createHash('shake128', { outputLength }).update(String(seed)).digest();
const text = (seed: unknown, length = 300) => JSON.stringify({ text: noise(seed, length).toString('hex') });

function open(folder = temporaryFolder(), format = STORE_FORMAT) {
  const file = new SqliteFile(storeIn(folder), format);
  onTestFinished(() => file.close());
  file.exec('PRAGMA synchronous = OFF');
  /** With nothing in memory. */
  const anew = () => {
    const packs = new Packs(file);
    return { packs, state: new SqliteState(file, packs, 'task'), log: new RecordLog(file, packs) };
  };
  const { packs, state, log } = anew();
  return {
    file,
    anew,
    commit: (changes: Change[], outputs: Output[] = []) =>
      file.transaction(() => packs.store([...state.rowsOf(changes), ...log.rowsOf(outputs, 0)])),
    stored: () =>
      file
        .prepare<[Uint8Array]>('SELECT bytes FROM packs')
        .all()
        .map(([bytes]) => Buffer.from(bytes)),
  };
}

it('gives back what was last written under each key, and keeps nothing once all is removed', () => {
  const { commit, anew, stored, file } = open();
  const value = fc
    .tuple(fc.nat(), fc.constantFrom(0, 5, 30, 400, 20_000), fc.boolean())
    .map(([seed, length, isText]) => (isText ? Buffer.from(text(seed, length)) : noise(seed, length)));
  const key = fc.tuple(fc.nat(2), fc.nat(3)).map(([table, subject]) => `${table}/${subject}`);
  const change = fc.tuple(key, fc.option(value, { freq: 4 }));
  fc.assert(
    fc.property(fc.array(fc.array(change, { maxLength: 12 }), { maxLength: 6 }), (commits) => {
      const model = new Map<string, Buffer | null>();
      for (const changes of commits) {
        commit(changes);
        for (const [name, bytes] of changes) model.set(name, bytes);
      }
      const { state } = anew();
      const hex = (bytes?: Uint8Array | null) => (bytes ? Buffer.from(bytes).toString('hex') : null);
      for (const [name, bytes] of model) expect(hex(state.get(name))).toBe(hex(bytes));
      expect(Object.fromEntries(state.scan(ALL, 99).map(([name, bytes]) => [name, hex(bytes)]))).toEqual(
        Object.fromEntries([...model].flatMap(([name, bytes]) => (bytes ? [[name, hex(bytes)]] : []))),
      );
      commit(Array.from(model.keys(), (name) => [name, null]));
      expect([stored(), file.prepare('SELECT * FROM waste').all()]).toEqual([[], []]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('stores once what the state and the records of a story repeat, however far apart a commit has them', () => {
  const { commit, stored } = open();
  const stories = Array.from({ length: 200 }, (_, n) => `s${n}`);
  commit(
    stories.map((id) => [`heads/${id}`, Buffer.from(text(id))]),
    stories.map((id) => ({ topic: topics.storyParts, key: `${id}/head/`, value: text(id) })),
  );
  expect(Buffer.concat(stored()).length).toBeLessThan(1.3 * 300 * stories.length);
});

it('frees the place of a record that another replaces, or that has been consumed', () => {
  const { commit, stored, anew, file } = open();
  const { log, packs } = anew();
  for (const seed of 'abc') commit([], [{ topic: topics.storyParts, key: 's/head/', value: text(seed) }]);
  expect(log.read(topics.storyParts, 0, 9).map(({ value }) => value)).toEqual([text('c')]);
  commit(
    [],
    [...'de'].map((key) => ({ topic: topics.assignments, key, value: text(key) })),
  );
  file.transaction(() => {
    log.subscribe(topics.assignments, 'summarizer');
    log.advance(topics.assignments, 'summarizer', log.read(topics.assignments, 0, 9)[1]);
    packs.sweep();
  });
  expect(stored()).toHaveLength(1);
});

it('erases a removed value from its pack after a day, though the rest is in use', () => {
  const { commit, stored, file, anew } = open();
  commit([...'abcd'].map((key) => [key, Buffer.from(text(key))]));
  commit([['b', null]]);
  const holds = () => inflateSync(stored()[0], { dictionary: DICTIONARY }).includes(text('b'));
  expect(holds()).toBe(true);
  file.exec('UPDATE waste SET due = due - 86400');
  commit([]);
  expect(holds()).toBe(false);
  expect(Buffer.from(anew().state.get('c')).toString()).toBe(text('c'));
});

it('says that a damaged pack is damaged', () => {
  const { commit, file, anew, stored } = open();
  commit([['a', Buffer.from(text('a'))]]);
  const [bytes] = stored();
  bytes[100] ^= 1;
  file.prepare('UPDATE packs SET bytes = ?').run(bytes);
  expect(() => anew().state.get('a')).toThrow(/store.sqlite: it is damaged/);
});

it('opens the state and records of the format before packs, and frees them as any other', () => {
  const folder = temporaryFolder();
  const old = open(folder, { ...STORE_FORMAT, migrations: STORE_FORMAT.migrations.slice(0, 2) });
  old.file
    .prepare("INSERT INTO state VALUES ('task', 'a', ?), ('task', 'empty', x'')")
    .run(Buffer.from(text('a')));
  old.file.prepare("INSERT INTO records VALUES (1, ?, 'a', 0, 0, 1, ?)").run(sink.name, text('b'));
  expect(old.anew().log.read(sink, 0, 9)).toMatchObject([{ value: text('b') }]);
  old.file.close();

  const { anew, commit, stored } = open(folder);
  const { state, log } = anew();
  expect(state.scan(ALL, 9).map(([, bytes]) => Buffer.from(bytes).toString())).toEqual([text('a'), '']);
  expect(log.read(sink, 0, 9)).toMatchObject([{ value: text('b') }]);
  commit([
    ['a', null],
    ['empty', null],
  ]);
  expect(stored()).toEqual([]);
});

it('reads a pack as format 3 wrote it', () => {
  const { file, anew } = open();
  const value = '{"kind":"article","article":{"id":"a","title":"The ferry is back","lang":"en"}}';
  // It names its dictionary by a checksum, so no change to that passes.
  const pack = '78bb980a92d72322f01291422f242355212db5a8a85221b35801e4629440acad0500f8b01944';
  file.exec(`INSERT INTO packs (id, size, bytes) VALUES (1, ${value.length}, x'${pack}');
    INSERT INTO state (task, key, pack, start, length) VALUES ('task', 'a', 1, 0, ${value.length})`);
  expect(Buffer.from(anew().state.get('a')).toString()).toBe(value);
});
