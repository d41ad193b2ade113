import type { SqliteFile } from '../sqlite/index.ts';
import type { Change } from '../state/index.ts';
import { compress } from './compression.ts';
import { INLINE, type Packs, type Row } from './packs.ts';

/** The first line of a commit. The values of its changes follow, then those of its other rows. */
type Heading = [task: string, changes: [key: string, length: number | null][]];

function prepare(file: SqliteFile) {
  return {
    add: file.prepare<[number]>('INSERT INTO journal (bytes) VALUES (?) RETURNING -id'),
    packs: file.prepare<[number]>('SELECT -id FROM journal ORDER BY id'),
    clear: file.prepare('DELETE FROM journal'),
  };
}

/** The latest commits, each as one value at the end of a table. Write within a transaction. */
export class Journal {
  readonly #packs: Packs;
  readonly #sql: ReturnType<typeof prepare>;

  constructor(file: SqliteFile, packs: Packs) {
    this.#packs = packs;
    this.#sql = prepare(file);
  }

  /** The rows are written too, and given places in the commit. */
  append(task: string, changes: readonly Change[], rows: readonly Row[]): { pack: number; bytes: Buffer } {
    const heading: Heading = [task, changes.map(([key, value]) => [key, value?.length ?? null])];
    const own = [Buffer.from(`${JSON.stringify(heading)}\n`), ...changes.flatMap(([, value]) => value ?? [])];
    const bytes = Buffer.concat(own.concat(rows.flatMap(({ value }) => value ?? [])));
    const [pack] = this.#sql.add.get(compress(bytes, 'passing')) as [number];
    let start = own.reduce((sum, { length }) => sum + length, 0);
    for (const row of rows) {
      row.write(row.value ? [pack, start, row.value.length] : INLINE);
      start += row.value?.length ?? 0;
    }
    return { pack, bytes };
  }

  /** The oldest first. */
  *commits(): Iterable<{ task: string; changes: Change[]; size: number }> {
    for (const [pack] of this.#sql.packs.all()) {
      const bytes = this.#packs.read(pack);
      let end = bytes.indexOf('\n') + 1;
      const [task, lengths] = JSON.parse(bytes.toString('utf8', 0, end)) as Heading;
      const changes = lengths.map(([key, length]): Change => {
        end += length ?? 0;
        return [key, length === null ? null : bytes.subarray(end - length, end)];
      });
      yield { task, changes, size: bytes.length };
    }
  }

  clear(): void {
    this.#sql.clear.run();
  }
}
