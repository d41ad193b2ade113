import Database from 'libsql';
import { codeOf } from '../../platform/errors/index.ts';
import { explain } from './explain.ts';
import { prepareFile } from './private-files.ts';

export interface Lock {
  release(): void;
}

/**
 * Takes the lock that the file stands for, or returns undefined if another holds it. It is SQLite's own file
 * lock, so the system releases it however its holder ends, and it is never stale.
 */
export function tryLock(path: string): Lock | undefined {
  try {
    prepareFile(path);
    const database = new Database(path);
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return {
      release() {
        database.exec('ROLLBACK');
        database.close();
      },
    };
  } catch (error) {
    if (codeOf(error) === 'SQLITE_BUSY') return undefined;
    throw explain(path, error);
  }
}
