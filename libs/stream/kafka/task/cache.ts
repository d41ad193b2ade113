import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, messageOf } from '../../../platform/errors/index.ts';
import type { Log } from '../../../platform/telemetry/index.ts';
import { PACKED_TABLES, PackedStore, Packs } from '../../packs/index.ts';
import { type Format, type Lock, SqliteFile, tryLock } from '../../sqlite/index.ts';
import type { Change, StoreReader } from '../../state/index.ts';

const CACHE_FORMAT: Format = {
  role: 'cache',
  migrations: [
    `CREATE TABLE state (task TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (task, key));
     CREATE TABLE marks (task TEXT PRIMARY KEY, mark TEXT NOT NULL);`,
    // It is filled anew from the changelogs.
    `DROP TABLE state; DELETE FROM marks; ${PACKED_TABLES}`,
  ],
};

/** Says how much of which changelog the cached state holds. */
export interface Mark {
  /** Of the last checkpoint that it holds. */
  offset: number;
  lineage: string;
  /** When it was last known to be complete. */
  time: number;
}

/** A check reads the whole file, which for a larger one would make a start grow with the news, and pass for a hang. */
const MOST_BYTES_CHECKED = 2 ** 28;
/** Of a file that says that damage was met in use. */
const DAMAGED = '-damaged';

function noteDamage(path: string): void {
  try {
    writeFileSync(path + DAMAGED, '');
  } catch {
    // The damage is the error to tell of, and the next start meets it again.
  }
}

interface Opened {
  file: SqliteFile;
  packed: PackedStore;
}

function openSound(path: string): Opened {
  if (existsSync(path + DAMAGED)) throw new Failure(`${path} is damaged`);
  const file = new SqliteFile(path, CACHE_FORMAT);
  file.onDamage = () => noteDamage(path);
  try {
    const isChecked = statSync(path).size <= MOST_BYTES_CHECKED;
    if (isChecked && file.prepare<[string]>('PRAGMA quick_check(1)').get()?.[0] !== 'ok')
      throw new Failure(`${path} is damaged`);
    const packed = new PackedStore(file, new Packs(file));
    packed.recover();
    return { file, packed };
  } catch (error) {
    file.close();
    throw error;
  }
}

/** A local copy of tasks' state. It can be lost at any time: the changelogs have it all. */
export class Cache {
  readonly #opened: Opened;
  readonly #lock: Lock;

  /** Copies that share a data folder each take the first cache in it that is free. */
  constructor(dataFolder: string, log: Log) {
    const folder = join(dataFolder, 'kafka-cache');
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new Failure(
        `cannot keep a cache of state in ${folder}: ${messageOf(error)}. Name a folder with --data`,
      );
    }
    let [slot, lock] = [0, tryLock(join(folder, '0.lock'))];
    while (!lock) lock = tryLock(join(folder, `${++slot}.lock`));
    this.#lock = lock;
    const path = join(folder, `${slot}.sqlite`);
    try {
      this.#opened = openSound(path);
    } catch (error) {
      log.warn(`the cache ${path} cannot be read, and is built again from the changelogs`);
      log.debug(messageOf(error));
      for (const suffix of ['', '-wal', '-shm', DAMAGED]) rmSync(path + suffix, { force: true });
      this.#opened = openSound(path);
    }
  }

  of(task: string): TaskCache {
    return new TaskCache(this.#opened, task);
  }

  close(): void {
    this.#opened.packed.end();
    this.#opened.file.close();
    this.#lock.release();
  }
}

export class TaskCache {
  readonly state: StoreReader;
  readonly #packed: PackedStore;
  readonly #task: string;
  readonly #sql;

  constructor({ file, packed }: Opened, task: string) {
    this.state = packed.stateOf(task);
    this.#packed = packed;
    this.#task = task;
    this.#sql = {
      mark: file.prepare<[string]>('SELECT mark FROM marks WHERE task = ?'),
      setMark: file.prepare('INSERT OR REPLACE INTO marks VALUES (?, ?)'),
      unmark: file.prepare('DELETE FROM marks WHERE task = ?'),
    };
  }

  get mark(): Mark | undefined {
    const row = this.#sql.mark.get(this.#task);
    return row && JSON.parse(row[0]);
  }

  /** Without a mark, the state counts for nothing after a crash. */
  apply(changes: readonly Change[], mark?: Mark): void {
    const { setMark, unmark } = this.#sql;
    const write = () => (mark ? setMark.run(this.#task, JSON.stringify(mark)) : unmark.run(this.#task));
    this.#packed.commit(this.#task, changes, { write });
  }

  clear(): void {
    this.#sql.unmark.run(this.#task);
    this.#packed.clear(this.#task);
  }
}
