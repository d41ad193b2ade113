import { freeing, PACK_TABLES, type Packs, type Place, type Row } from '../packs/index.ts';
import type { SqliteFile, Statement } from '../sqlite/index.ts';
import type { Change, KeyRange, StoreReader } from '../state/index.ts';

export const STATE_TABLE = `
  CREATE TABLE state (task TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (task, key));`;

/** The step of a format after `STATE_TABLE`. Each value that there was becomes a pack of its own. */
export const PACKED_STATE = `
  ${PACK_TABLES}
  ALTER TABLE state RENAME TO unpacked;
  CREATE TABLE state (
    task TEXT NOT NULL, key TEXT NOT NULL, value BLOB, pack INTEGER, start INTEGER, length INTEGER,
    PRIMARY KEY (task, key)
  ) WITHOUT ROWID;
  INSERT INTO packs SELECT rowid, length(value), value FROM unpacked;
  INSERT INTO state SELECT task, key, NULL, rowid, NULL, length(value) FROM unpacked ORDER BY task, key;
  DROP TABLE unpacked;
  ${freeing('state', 'DELETE')} ${freeing('state', 'UPDATE')}`;

const VALUE = 'iif(pack IS NULL OR start IS NOT NULL, value, (SELECT bytes FROM packs WHERE id = pack))';

type Stored = [value: Uint8Array | null, ...Place];

/** One task's committed state, in a file that has `PACKED_STATE`. */
export class SqliteState implements StoreReader {
  readonly #task: string;
  readonly #packs: Packs;
  readonly #get: Statement<Stored>;
  readonly #scan: Statement<[string, ...Stored]>;
  readonly #set: Statement<never>;
  readonly #remove: Statement<never>;

  constructor(file: SqliteFile, packs: Packs, task: string) {
    this.#task = task;
    this.#packs = packs;
    this.#get = file.prepare(`SELECT ${VALUE}, pack, start, length FROM state WHERE task = ? AND key = ?`);
    this.#scan = file.prepare(
      `SELECT key, ${VALUE}, pack, start, length FROM state
       WHERE task = ? AND key >= ? AND key < ? ORDER BY key LIMIT ?`,
    );
    this.#set = file.prepare(
      `INSERT INTO state VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
       SET value = excluded.value, pack = excluded.pack, start = excluded.start, length = excluded.length`,
    );
    this.#remove = file.prepare('DELETE FROM state WHERE task = ? AND key = ?');
  }

  get(key: string): Uint8Array | undefined {
    const stored = this.#get.get(this.#task, key);
    return stored && this.#valueOf(stored);
  }

  scan({ from, to }: KeyRange, limit: number): [string, Uint8Array][] {
    return this.#scan
      .all(this.#task, from, to, limit)
      .map(([key, ...stored]) => [key, this.#valueOf(stored)]);
  }

  /** For `Packs.store`. After the name of its table, a key mostly begins with a story's id. */
  rowsOf(changes: Iterable<Change>, { holdsSecrets = false } = {}): Row[] {
    return Array.from(changes, ([key, value]) => ({
      // A pack would keep a login that was removed for a day more, and pass it to backups.
      value: holdsSecrets ? null : value,
      subject: key.split('/', 2)[1] ?? '',
      write: (place) => {
        if (value) this.#set.run(this.#task, key, place[0] === null ? value : null, ...place);
        else this.#remove.run(this.#task, key);
      },
    }));
  }

  #valueOf([value, pack, start, length]: Stored): Uint8Array {
    // A copy, so that a value that is kept does not keep its pack in memory.
    return value ?? new Uint8Array(this.#packs.read(pack as number, start as number, length as number));
  }
}
