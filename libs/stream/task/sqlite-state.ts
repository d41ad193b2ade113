import type { SqliteFile, Statement } from '../sqlite/index.ts';
import type { Change, KeyRange, StoreReader } from '../state/index.ts';

export const STATE_TABLE = `
  CREATE TABLE state (task TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (task, key));`;

/** One task's committed state, in a file that has `STATE_TABLE`. */
export class SqliteState implements StoreReader {
  readonly #task: string;
  readonly #get: Statement<[Uint8Array]>;
  readonly #scan: Statement<[string, Uint8Array]>;
  readonly #set: Statement<never>;
  readonly #remove: Statement<never>;

  constructor(file: SqliteFile, task: string) {
    this.#task = task;
    this.#get = file.prepare('SELECT value FROM state WHERE task = ? AND key = ?');
    this.#scan = file.prepare(
      'SELECT key, value FROM state WHERE task = ? AND key >= ? AND key < ? ORDER BY key LIMIT ?',
    );
    this.#set = file.prepare(
      'INSERT INTO state VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value',
    );
    this.#remove = file.prepare('DELETE FROM state WHERE task = ? AND key = ?');
  }

  get(key: string): Uint8Array | undefined {
    return this.#get.get(this.#task, key)?.[0];
  }

  scan({ from, to }: KeyRange, limit: number): [string, Uint8Array][] {
    return this.#scan.all(this.#task, from, to, limit);
  }

  /** To be called within a transaction. */
  apply(changes: Iterable<Change>): void {
    for (const [key, value] of changes) {
      if (value) this.#set.run(this.#task, key, value);
      else this.#remove.run(this.#task, key);
    }
  }
}
