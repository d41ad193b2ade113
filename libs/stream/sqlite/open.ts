import { randomUUID } from 'node:crypto';
import { accessSync, constants, existsSync, linkSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import Database from 'libsql';
import { codeOf, Failure } from '../../platform/errors/index.ts';
import { prepareFile } from './private-files.ts';

/** How long a write waits for another process's, in milliseconds. */
export const PATIENCE = 30_000;
/** No SQLite file is smaller, and SQLite takes one that is for a new one. */
const SMALLEST_PAGE = 512;

function may(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

/** Why the file cannot be changed or made, if that is because it, or the nearest folder that exists, is read-only. */
export function whyReadOnly(path: string): string | undefined {
  const isReadOnly = (place: string) => may(place, constants.R_OK) && !may(place, constants.W_OK);
  let folder = dirname(path);
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  if (isReadOnly(folder)) return `the folder ${folder} is read-only`;
  return isReadOnly(path) ? 'it is read-only' : undefined;
}

/** Opens a file that exists, for reading alone if that is all that it allows. */
export function openDatabase(path: string): Database.Database {
  // SQLite would not say why it cannot read a file.
  accessSync(path, constants.R_OK);
  if (!whyReadOnly(path)) return new Database(path, { timeout: PATIENCE });
  // With no log beside it, nobody is writing, and SQLite must be told not to make one.
  const way = statSync(`${path}-wal`, { throwIfNoEntry: false }) ? 'mode=ro' : 'immutable=1';
  return new Database(`${pathToFileURL(path).href}?${way}`, { timeout: PATIENCE });
}

/** A new store appears with its first page, so that one without it is known to have been cut short. */
export function prepareStore(path: string): void {
  if (!existsSync(path)) create(path);
  const stats = statSync(path);
  if (!stats.isFile() || stats.size >= SMALLEST_PAGE) return;
  throw new Failure(
    `cannot use ${path}: it is damaged, and has only ${stats.size} bytes. Restore a backup, or delete it to start afresh`,
  );
}

function create(path: string): void {
  const draft = `${path}.${randomUUID()}.partial`;
  try {
    prepareFile(draft);
    const database = new Database(draft);
    try {
      // Most commits change a few bytes of a dozen pages. Neither setting can be changed later.
      database.exec('PRAGMA page_size = 1024; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL');
    } finally {
      database.close();
    }
    giveName(draft, path);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

/** A link replaces nothing that another process has made meanwhile. Some file systems have none. */
function giveName(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST' && !existsSync(path)) renameSync(draft, path);
  }
}
