import { closeSync, fsyncSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import type Database from 'libsql';
import { codeOf, Failure } from '../../platform/errors/index.ts';
import { explain } from './explain.ts';
import { openDatabase } from './open.ts';
import { makePrivate, prepareFile } from './private-files.ts';
import { type Format, formatVersion } from './sqlite-file.ts';

/**
 * Copies the file as of one commit, while others go on writing to it, and gives the size of the copy. The copy
 * gets its name only once it is whole, checked and on the disk. Neither file is brought to a later format.
 */
export function snapshot(source: string, target: string, format: Format): number {
  const draft = `${target}.${process.pid}.partial`;
  within(source, (original) => {
    const version = formatVersion(original, source, format);
    if (version === 0) throw new Failure(`${source} is empty`);
    makePrivate(source);
    const [verdict] = original.prepare('PRAGMA quick_check(1)').raw().get() as [string];
    if (verdict !== 'ok') throw new Failure(`${source} is damaged: ${verdict}`);
    if (format.isWhole?.(original, version) === false)
      throw new Failure(`${source} is damaged: some of its values cannot be read`);
    try {
      prepareFile(draft);
    } catch (error) {
      throw explain(target, error);
    }
    try {
      original.prepare('VACUUM INTO ?').run([draft]);
      within(draft, (copy) => copy.exec('PRAGMA journal_mode = WAL'));
      flush(draft);
      renameSync(draft, target);
    } catch (error) {
      rmSync(draft, { force: true });
      throw explain(target, error);
    }
  });
  makePrivate(target);
  return statSync(target).size;
}

function within(path: string, use: (database: Database.Database) => void): void {
  let database: Database.Database | undefined;
  try {
    // SQLite would create a file that is missing.
    if (!statSync(path).isFile()) throw new Failure(`${path} is not a file`);
    database = openDatabase(path);
    use(database);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') throw new Failure(`${path} does not exist`);
    if (codeOf(error)?.startsWith('SQLITE_CORRUPT')) throw new Failure(`${path} is damaged, or cut short`);
    throw explain(path, error);
  } finally {
    database?.close();
  }
}

function flush(path: string): void {
  const descriptor = openSync(path, 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
