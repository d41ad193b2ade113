import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { PassingFailure } from '../../platform/errors/index.ts';
import { type Format, SqliteFile, snapshot, tryLock } from './index.ts';

const FORMAT: Format = { role: 'store', migrations: ['CREATE TABLE notes (text)'] };

function open(folder: string): SqliteFile {
  const file = new SqliteFile(join(folder, 'store.sqlite'), FORMAT);
  onTestFinished(() => file.close());
  return file;
}

const modeOf = (path: string) => (statSync(path).mode & 0o7777).toString(8);
const modesIn = (folder: string) => ['.', ...readdirSync(folder)].map((name) => modeOf(join(folder, name)));

function openToAll(folder: string): void {
  chmodSync(folder, 0o755);
  for (const name of readdirSync(folder)) chmodSync(join(folder, name), 0o644);
}

describe('other users', () => {
  it('can read no new folder, file, log, lock or backup', () => {
    const [folder, backups] = [join(temporaryFolder(), 'data'), join(temporaryFolder(), 'backups')];
    tryLock(join(folder, 'monitor.lock'))!.release();
    snapshot(open(folder).path, join(backups, 'copy'), FORMAT);
    expect(modesIn(folder)).toEqual(['700', '600', '600', '600', '600']);
    expect(modesIn(backups)).toEqual(['700', '600']);
  });

  it('are shut out of what was open to them, once it is used', () => {
    const folder = temporaryFolder();
    const { path } = open(folder);
    for (const use of [() => open(folder), () => snapshot(path, join(temporaryFolder(), 'copy'), FORMAT)]) {
      openToAll(folder);
      use();
      expect(modesIn(folder)).toEqual(['700', '600', '600', '600']);
    }
  });

  it('keep a folder that holds other things, or is for everyone', () => {
    const [home, common] = [temporaryFolder(), temporaryFolder()];
    writeFileSync(join(home, 'notes.txt'), '');
    openToAll(home);
    chmodSync(common, 0o1777);
    for (const folder of [home, common]) open(folder);
    expect(modesIn(home)).toEqual(['755', '644', '600', '600', '600']);
    expect(modesIn(common)).toEqual(['1777', '600', '600', '600']);
  });
});

it('takes a full disk for a passing failure, and goes on once there is room', () => {
  const file = open(temporaryFolder());
  const add = file.prepare('INSERT INTO notes VALUES (?)');
  const write = () => file.transaction(() => add.run('a') + add.run('b'.repeat(100_000)));
  file.exec('PRAGMA max_page_count = 4');
  expect(write).toThrow(PassingFailure);
  expect(write).toThrow('the disk is full');
  file.exec('PRAGMA max_page_count = 1000');
  write();
  expect(file.prepare('SELECT count(*) FROM notes').get()).toEqual([2]);
});

it('refuses a store that was cut to nothing, and leaves it as it is', () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'store.sqlite'), '');
  expect(() => open(folder)).toThrow('it is damaged, and has only 0 bytes');
  expect(statSync(join(folder, 'store.sqlite')).size).toBe(0);
});
