import type { SqliteFile } from '../sqlite/index.ts';
import type { Change, KeyRange, StoreReader } from '../state/index.ts';

function prepare(file: SqliteFile) {
  return {
    get: file.prepare<[Uint8Array]>('SELECT value FROM state WHERE task = ? AND key = ?'),
    scan: file.prepare<[string, Uint8Array]>(
      'SELECT key, value FROM state WHERE task = ? AND key >= ? AND key < ? ORDER BY key LIMIT ?',
    ),
    set: file.prepare('INSERT OR REPLACE INTO state VALUES (?, ?, ?)'),
    remove: file.prepare('DELETE FROM state WHERE task = ? AND key = ?'),
  };
}

/**
 * A task's state with each value in its row, so that what is removed is gone from the next backup. Up to format 2, all
 * state was so.
 */
export class PlainState implements StoreReader {
  readonly #task: string;
  readonly #sql: ReturnType<typeof prepare>;

  constructor(file: SqliteFile, task: string) {
    this.#task = task;
    this.#sql = prepare(file);
  }

  get(key: string): Uint8Array | undefined {
    return this.#sql.get.get(this.#task, key)?.[0];
  }

  scan({ from, to }: KeyRange, limit: number): [string, Uint8Array][] {
    return this.#sql.scan.all(this.#task, from, to, limit);
  }

  /** To be called within a transaction. */
  apply(changes: readonly Change[]): void {
    for (const [key, value] of changes) {
      if (value) this.#sql.set.run(this.#task, key, value);
      else this.#sql.remove.run(this.#task, key);
    }
  }
}
