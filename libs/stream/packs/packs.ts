import { deflateSync, inflateSync } from 'node:zlib';
import type Database from 'libsql';
import { groupsOf, setLatest } from '../../platform/collections/index.ts';
import type { SqliteFile } from '../sqlite/index.ts';
import { DICTIONARY } from './format.ts';

/** Up to this length, a value is hardly longer than its place in a pack. */
const INLINE_BYTES = 40;
/** Deflate looks back no further, and a read of one value inflates its whole pack. */
const PACK_BYTES = 32_768;
const BYTES_IN_MEMORY = 32e6;
/** Few enough that writing them anew holds up no stage. */
const SWEPT_AT_ONCE = 256;
const OPENS_JSON = new Set(Buffer.from('{["'));

/** Where a value is. Without a pack it is in its row, and without a start it is all of a pack that is not deflated. */
export type Place = [pack: number | null, start: number | null, length: number | null];

const INLINE: Place = [null, null, null];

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

type Packed = Row & { value: Uint8Array };

function prepare(file: SqliteFile) {
  return {
    add: file.prepare<[number]>('INSERT INTO packs (size, bytes) VALUES (?, ?) RETURNING id'),
    get: file.prepare<[Uint8Array]>('SELECT bytes FROM packs WHERE id = ?'),
    rewrite: file.prepare('UPDATE packs SET size = ?, bytes = ? WHERE id = ?'),
    remove: file.prepare('DELETE FROM packs WHERE id = ?'),
    due: file.prepare<[pack: number, used: number, spans: string]>(
      'SELECT pack, used, spans FROM waste WHERE due <= unixepoch() ORDER BY due LIMIT ?',
    ),
    swept: file.prepare('DELETE FROM waste WHERE pack = ?'),
  };
}

const deflate = (bytes: Uint8Array) => deflateSync(bytes, { dictionary: DICTIONARY });
const inflate = (bytes: Uint8Array) => inflateSync(bytes, { dictionary: DICTIONARY });

/** Whether each deflated pack still has its checksum. One that is not deflated is as long as its size. */
export function arePacksWhole(database: Database.Database): boolean {
  const deflated = database.prepare('SELECT bytes FROM packs WHERE size != length(bytes)').raw();
  for (const [bytes] of deflated.iterate() as Iterable<[Uint8Array]>) {
    try {
      inflate(bytes);
    } catch {
      return false;
    }
  }
  return true;
}

/**
 * The values of a file's rows. Those that one commit writes are deflated together: a title that stands in an
 * article, a revision and the state takes room once. Rows stay small, and packs are only appended.
 */
export class Packs {
  readonly #file: SqliteFile;
  readonly #sql: ReturnType<typeof prepare>;
  readonly #inflated = new Map<number, Buffer>();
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
      if (!value || value.length <= INLINE_BYTES) continue;
      // What is not JSON is mostly vectors, which deflate would only make slower to read.
      if (OPENS_JSON.has(value[0] as number)) texts.push(row as Packed);
      else places.set(row, [this.#add(value.length, value), null, value.length]);
    }
    for (const alike of groupsOf(texts, ({ isPassing }) => isPassing === true)) {
      for (const pack of inPacks(alike)) {
        const bytes = Buffer.concat(pack.map(({ value }) => value));
        const id = this.#add(bytes.length, deflate(bytes));
        let start = 0;
        for (const row of pack) {
          places.set(row, [id, start, row.value.length]);
          start += row.value.length;
        }
      }
    }
    for (const row of rows) row.write(places.get(row) ?? INLINE);
    this.sweep();
  }

  /** A committed value of a deflated pack. It must not be changed. */
  read(pack: number, start: number, length: number): Buffer {
    const bytes = this.#inflated.get(pack) ?? this.#makeRoomFor(this.#inflate(pack));
    setLatest(this.#inflated, pack, bytes);
    return bytes.subarray(start, start + length);
  }

  /** Rids some packs of what no row has any more. Zeros take no room, and leave the other values in their places. */
  sweep(): void {
    for (const [pack, used, spans] of this.#sql.due.all(SWEPT_AT_ONCE)) {
      if (used === 0) this.#sql.remove.run(pack);
      else {
        const bytes = this.#inflate(pack);
        const numbers = spans.split(',').map(Number);
        for (let at = 0; at < numbers.length; at += 2) {
          const [start = 0, length = 0] = numbers.slice(at, at + 2);
          bytes.fill(0, start, start + length);
        }
        this.#sql.rewrite.run(used, deflate(bytes), pack);
      }
      this.#sql.swept.run(pack);
    }
  }

  #makeRoomFor(bytes: Buffer): Buffer {
    this.#held += bytes.buffer.byteLength;
    for (const [pack, { buffer }] of this.#inflated) {
      if (this.#held <= BYTES_IN_MEMORY) break;
      this.#inflated.delete(pack);
      this.#held -= buffer.byteLength;
    }
    return bytes;
  }

  #add(size: number, bytes: Uint8Array): number {
    return (this.#sql.add.get(size, bytes) as [number])[0];
  }

  #inflate(pack: number): Buffer {
    const [bytes = new Uint8Array()] = this.#sql.get.get(pack) ?? [];
    try {
      return inflate(bytes);
    } catch (cause) {
      throw this.#file.damage(cause);
    }
  }
}

/** A subject's values are parted only if they fill more than a pack, as a large story's event does. */
function* inPacks(rows: readonly Packed[]): Iterable<Packed[]> {
  let pack: Packed[] = [];
  let size = 0;
  for (const group of groupsOf(rows, ({ subject }) => subject)) {
    const whole = group.reduce((sum, { value }) => sum + value.length, 0);
    for (const [at, row] of group.entries()) {
      if (size > 0 && size + (at === 0 ? whole : row.value.length) > PACK_BYTES) {
        yield pack;
        [pack, size] = [[], 0];
      }
      pack.push(row);
      size += row.value.length;
    }
  }
  yield pack;
}
