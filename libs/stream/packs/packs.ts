import type Database from 'libsql';
import { groupsOf, setLatest } from '../../platform/collections/index.ts';
import type { SqliteFile } from '../sqlite/index.ts';
import { compress, decompress } from './compression.ts';

/** Up to these lengths, a value takes no more room in its row than it would in a pack. */
const INLINE_BYTES = { json: 40, other: 96 };
/** A read of one value decompresses its whole pack. One subject, which is mostly read whole, may have a larger one. */
const PACK_BYTES = { usual: 32_768, ofOneSubject: 262_144 };
/** What is not JSON is mostly vectors, which do not compress. From this length on, it is worth a try. */
const LONG = 8192;
const BYTES_IN_MEMORY = 32e6;
/** Few enough that writing them anew holds up no stage. */
const SWEPT_AT_ONCE = 64;
const OPENS_JSON = new Set(Buffer.from('{["'));

/**
 * Where a value is. Without a pack it is in its row, and without a start it is all of a pack that is not compressed.
 * A pack below zero is a commit in the journal.
 */
export type Place = [pack: number | null, start: number | null, length: number | null];

export const INLINE: Place = [null, null, null];

/** A row that is about to be written to a table whose triggers are `freeing`. */
export interface Row {
  /** Null for a row that has nothing to pack. */
  value: Uint8Array | null;
  /** Values on one subject are put side by side, since they repeat each other and are read together. */
  subject: string;
  /** It will be gone in moments, and so shares no pack with what stays. */
  isPassing?: boolean;
  write(place: Place): void;
}

/** A key mostly begins with a story's id. */
export const subjectOf = (key: string): string => key.split('/', 1)[0] ?? '';

type Packed = Row & { value: Uint8Array };

function prepare(file: SqliteFile) {
  return {
    add: file.prepare<[number]>('INSERT INTO packs (size, bytes) VALUES (?, ?) RETURNING id'),
    get: file.prepare<[Uint8Array]>('SELECT bytes FROM packs WHERE id = ?'),
    getCommit: file.prepare<[Uint8Array]>('SELECT bytes FROM journal WHERE id = -?'),
    rewrite: file.prepare('UPDATE packs SET size = ?, bytes = ? WHERE id = ?'),
    remove: file.prepare('DELETE FROM packs WHERE id = ?'),
    anyDue: file.prepare('SELECT 1 FROM waste WHERE due <= unixepoch()'),
    due: file.prepare<[pack: number, used: number, spans: string]>(
      'SELECT pack, used, spans FROM waste WHERE due <= unixepoch() ORDER BY due LIMIT ?',
    ),
    swept: file.prepare('DELETE FROM waste WHERE pack = ?'),
  };
}

/** Whether all that is compressed still has its checksum. A pack that is not compressed is as long as its size. */
export function arePacksWhole(database: Database.Database): boolean {
  const compressed = database
    .prepare('SELECT bytes FROM packs WHERE size != length(bytes) UNION ALL SELECT bytes FROM journal')
    .raw();
  for (const [bytes] of compressed.iterate() as Iterable<[Uint8Array]>) {
    try {
      decompress(bytes);
    } catch {
      return false;
    }
  }
  return true;
}

/**
 * The values of a file's rows. Those that are stored together are compressed together: a title that stands in an
 * article, a revision and the state of three stages takes room once. Rows stay small, and packs are only appended.
 */
export class Packs {
  readonly #file: SqliteFile;
  readonly #sql: ReturnType<typeof prepare>;
  readonly #inMemory = new Map<number, Buffer>();
  #held = 0;

  constructor(file: SqliteFile) {
    this.#file = file;
    this.#sql = prepare(file);
  }

  /** Packs the rows' values, and has them written in their order. To be called within a transaction. */
  store(rows: readonly Row[]): void {
    const places = new Map<Row, Place>();
    const texts: Packed[] = [];
    for (const row of rows) {
      const { value } = row;
      const isJson = OPENS_JSON.has(value?.[0] ?? 0);
      if (!value || value.length <= INLINE_BYTES[isJson ? 'json' : 'other']) continue;
      if (isJson) texts.push(row as Packed);
      else places.set(row, this.#storeAlone(value));
    }
    for (const alike of groupsOf(texts, ({ isPassing }) => isPassing === true)) {
      for (const pack of inPacks(alike)) {
        const bytes = Buffer.concat(pack.map(({ value }) => value));
        const id = this.#add(bytes.length, compress(bytes, pack[0]?.isPassing ? 'passing' : 'lasting'));
        let start = 0;
        for (const row of pack) {
          places.set(row, [id, start, row.value.length]);
          start += row.value.length;
        }
      }
    }
    for (const row of rows) row.write(places.get(row) ?? INLINE);
  }

  /** A committed value of a compressed pack, or without a start all of them. It must not be changed. */
  read(pack: number, start = 0, length = Number.POSITIVE_INFINITY): Buffer {
    const held = this.#inMemory.get(pack);
    if (held) setLatest(this.#inMemory, pack, held);
    return (held ?? this.hold(pack, this.#load(pack))).subarray(start, start + length);
  }

  /** Keeps a committed pack in memory, as one that is about to be read. */
  hold(pack: number, bytes: Buffer): Buffer {
    this.#held += bytes.buffer.byteLength;
    for (const [oldest, { buffer }] of this.#inMemory) {
      if (this.#held <= BYTES_IN_MEMORY) break;
      this.#inMemory.delete(oldest);
      this.#held -= buffer.byteLength;
    }
    this.#inMemory.set(pack, bytes);
    return bytes;
  }

  /**
   * Rids some packs of what no row has any more, and tells whether there were any. Zeros take no room, and leave the
   * other values in their places.
   */
  sweep(): boolean {
    if (!this.#sql.anyDue.get()) return false;
    for (const [pack, used, spans] of this.#sql.due.all(SWEPT_AT_ONCE)) {
      if (used === 0) this.#sql.remove.run(pack);
      else {
        const bytes = this.#load(pack);
        const numbers = spans.split(',').map(Number);
        for (let at = 0; at < numbers.length; at += 2) {
          const [start = 0, length = 0] = numbers.slice(at, at + 2);
          bytes.fill(0, start, start + length);
        }
        this.#sql.rewrite.run(used, compress(bytes, 'lasting'), pack);
      }
      this.#sql.swept.run(pack);
    }
    return true;
  }

  #storeAlone(value: Uint8Array): Place {
    const { length } = value;
    const compressed = length >= LONG ? compress(value, 'passing') : value;
    if (2 * compressed.length < length) return [this.#add(length, compressed), 0, length];
    return [this.#add(length, value), null, length];
  }

  #add(size: number, bytes: Uint8Array): number {
    return (this.#sql.add.get(size, bytes) as [number])[0];
  }

  #load(pack: number): Buffer {
    const [bytes = new Uint8Array()] = (pack < 0 ? this.#sql.getCommit : this.#sql.get).get(pack) ?? [];
    try {
      return decompress(bytes);
    } catch (cause) {
      throw this.#file.damage(cause);
    }
  }
}

/** A subject's values are parted only if they are very many, as a large story's are. */
function* inPacks(rows: readonly Packed[]): Iterable<Packed[]> {
  let pack: Packed[] = [];
  let size = 0;
  for (const group of groupsOf(rows, ({ subject }) => subject)) {
    const whole = group.reduce((sum, { value }) => sum + value.length, 0);
    for (const [at, row] of group.entries()) {
      const isFull =
        at === 0 ? size + whole > PACK_BYTES.usual : size + row.value.length > PACK_BYTES.ofOneSubject;
      if (size > 0 && isFull) {
        yield pack;
        [pack, size] = [[], 0];
      }
      pack.push(row);
      size += row.value.length;
    }
  }
  yield pack;
}
