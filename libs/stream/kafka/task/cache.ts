import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, messageOf } from '../../../platform/errors/index.ts';
import type { Log } from '../../../platform/telemetry/index.ts';
import { Packs } from '../../packs/index.ts';
import { type Format, type Lock, SqliteFile, tryLock } from '../../sqlite/index.ts';
import type { Change } from '../../state/index.ts';
import { PACKED_STATE, SqliteState, STATE_TABLE } from '../../task/index.ts';

const CACHE_FORMAT: Format = {
  role: 'cache',
  migrations: [
    `${STATE_TABLE} CREATE TABLE marks (task TEXT PRIMARY KEY, mark TEXT NOT NULL);`,
    PACKED_STATE,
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

function openSound(path: string): SqliteFile {
  if (existsSync(path + DAMAGED)) throw new Failure(`${path} is damaged`);
  const file = new SqliteFile(path, CACHE_FORMAT);
  file.onDamage = () => noteDamage(path);
  try {
    if (statSync(path).size > MOST_BYTES_CHECKED) return file;
    if (file.prepare<[string]>('PRAGMA quick_check(1)').get()?.[0] === 'ok') return file;
    throw new Failure(`${path} is damaged`);
  } catch (error) {
    file.close();
    throw error;
  }
}

/** A local copy of tasks' state. It can be lost at any time: the changelogs have it all. */
export class Cache {
  readonly #file: SqliteFile;
  readonly #packs: Packs;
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
      this.#file = openSound(path);
    } catch (error) {
      log.warn(`the cache ${path} cannot be read, and is built again from the changelogs`);
      log.debug(messageOf(error));
      for (const suffix of ['', '-wal', '-shm', DAMAGED]) rmSync(path + suffix, { force: true });
      this.#file = openSound(path);
    }
    this.#packs = new Packs(this.#file);
  }

  of(task: string): TaskCache {
    return new TaskCache(this.#file, this.#packs, task);
  }

  close(): void {
    this.#file.close();
    this.#lock.release();
  }
}

export class TaskCache {
  readonly state: SqliteState;
  readonly #file: SqliteFile;
  readonly #packs: Packs;
  readonly #task: string;
  readonly #sql;

  constructor(file: SqliteFile, packs: Packs, task: string) {
    this.state = new SqliteState(file, packs, task);
    this.#packs = packs;
    this.#file = file;
    this.#task = task;
    this.#sql = {
      mark: file.prepare<[string]>('SELECT mark FROM marks WHERE task = ?'),
      setMark: file.prepare('INSERT OR REPLACE INTO marks VALUES (?, ?)'),
      unmark: file.prepare('DELETE FROM marks WHERE task = ?'),
      clear: file.prepare('DELETE FROM state WHERE task = ?'),
    };
  }

  get mark(): Mark | undefined {
    const row = this.#sql.mark.get(this.#task);
    return row && JSON.parse(row[0]);
  }

  /** Without a mark, the state counts for nothing after a crash. */
  apply(changes: Iterable<Change>, mark?: Mark): void {
    this.#file.transaction(() => {
      this.#packs.store(this.state.rowsOf(changes));
      if (mark) this.#sql.setMark.run(this.#task, JSON.stringify(mark));
      else this.#sql.unmark.run(this.#task);
    });
  }

  clear(): void {
    this.#sql.unmark.run(this.#task);
    this.#sql.clear.run(this.#task);
  }
}
