import type { SqliteFile } from '../sqlite/index.ts';
import { compareKeys, SortedMap } from '../state/index.ts';
import { AFTER_ALL_KEYS, packKey, unpackKey } from './keys.ts';
import { type Packs, type Place, type Row, subjectOf } from './packs.ts';

const VALUE = 'iif(pack IS NULL OR start IS NOT NULL, value, (SELECT bytes FROM packs WHERE id = pack))';

type Stored = [value: Uint8Array | null, ...Place];

export function prepareEntries(file: SqliteFile) {
  return {
    get: file.prepare<Stored>(
      `SELECT ${VALUE}, pack, start, length FROM entries WHERE space = ? AND key = ?`,
    ),
    scan: file.prepare<[Uint8Array, ...Stored]>(
      `SELECT key, ${VALUE}, pack, start, length FROM entries
       WHERE space = ? AND key >= ? AND key < ? ORDER BY key LIMIT ?`,
    ),
    any: file.prepare('SELECT 1 FROM entries WHERE space = ?'),
    set: file.prepare(
      `INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
       SET value = excluded.value, pack = excluded.pack, start = excluded.start, length = excluded.length`,
    ),
    remove: file.prepare('DELETE FROM entries WHERE space = ? AND key = ?'),
    clear: file.prepare('DELETE FROM entries WHERE space = ?'),
  };
}

/** One table of a task's state. Keys are without the table's name. */
export class Space {
  /** What is in the journal, and has no row yet. */
  recent = new SortedMap<Uint8Array>();
  readonly #id: number;
  readonly #sql: ReturnType<typeof prepareEntries>;
  readonly #packs: Packs;
  /** Tables whose keys come and go within moments never have, and cost no query. */
  #mayHaveRows: boolean;

  constructor(id: number, sql: ReturnType<typeof prepareEntries>, packs: Packs) {
    this.#id = id;
    this.#sql = sql;
    this.#packs = packs;
    this.#mayHaveRows = sql.any.get(id) !== undefined;
  }

  get(key: string): Uint8Array | undefined {
    const recent = this.recent.get(key);
    if (recent || !this.#mayHaveRows) return recent;
    const stored = this.#sql.get.get(this.#id, packKey(key));
    return stored && this.#valueOf(stored);
  }

  /** Without `to`, up to the end. */
  scan(from: string, to: string | undefined, limit: number): [string, Uint8Array][] {
    const found: [string, Uint8Array | Stored][] = [];
    for (const entry of this.recent.range({ from, to })) if (found.push(entry) >= limit) break;
    if (this.#mayHaveRows) {
      const end = to === undefined ? AFTER_ALL_KEYS : packKey(to);
      for (const [packed, ...stored] of this.#sql.scan.all(this.#id, packKey(from), end, limit)) {
        const key = unpackKey(packed);
        if (!this.recent.get(key)) found.push([key, stored]);
      }
      found.sort(([a], [b]) => compareKeys(a, b));
    }
    return found
      .slice(0, limit)
      .map(([key, value]) => [key, Array.isArray(value) ? this.#valueOf(value) : value]);
  }

  /** For `Packs.store`. */
  rowOf(key: string, value: Uint8Array): Row {
    this.#mayHaveRows = true;
    return {
      value,
      subject: subjectOf(key),
      write: (place) => this.#sql.set.run(this.#id, packKey(key), place[0] === null ? value : null, ...place),
    };
  }

  removeRow(key: string): void {
    if (this.#mayHaveRows) this.#sql.remove.run(this.#id, packKey(key));
  }

  removeRows(): void {
    this.#sql.clear.run(this.#id);
  }

  #valueOf([value, pack, start, length]: Stored): Uint8Array {
    // A copy, so that a value that is kept does not keep its pack in memory.
    return value ?? new Uint8Array(this.#packs.read(pack as number, start as number, length as number));
  }
}
