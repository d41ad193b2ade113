import { rmSync } from 'node:fs';
import type Database from 'libsql';
import { codeOf, Failure } from '../../platform/errors/index.ts';
import { explain } from './explain.ts';
import { openDatabase, PATIENCE, prepareStore, whyReadOnly } from './open.ts';
import { prepareFile } from './private-files.ts';

/** "xwir": marks a file as ours. */
const APPLICATION_ID = 0x78776972;
/** At this size, SQLite's write-ahead log is copied to the file. */
const LOG_BYTES = 48e6;

export interface Format {
  /**
   * The SQL that takes a file from each format version to the next; the first makes version 1 of an empty
   * file. Released steps are never edited: a change of format is a new step.
   */
  migrations: readonly string[];
  /** A `cache` may lose its last commits to a power cut, and commits faster for it. */
  role: 'store' | 'cache';
  /** For a backup: checks what SQLite cannot, such as what it takes for plain bytes. */
  isWhole?(database: Database.Database, version: number): boolean;
}

type Parameter = string | number | Uint8Array | null;

/** Rows are arrays, in the order of the columns. */
export interface Statement<Row> {
  /** Returns how many rows changed. */
  run(...parameters: Parameter[]): number;
  get(...parameters: Parameter[]): Row | undefined;
  all(...parameters: Parameter[]): Row[];
}

/** The version of an open file, or 0 if it is empty. Refuses a file that is not ours, or is of a later release. */
export function formatVersion(database: Database.Database, path: string, { migrations }: Format): number {
  const [owner, version, tables] = database
    .prepare(
      `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
       FROM pragma_application_id, pragma_user_version`,
    )
    .raw()
    .get() as [number, number, number];
  if (owner !== APPLICATION_ID && tables > 0) throw new Failure(`${path} is not a file of crosswire's`);
  if (version > migrations.length) {
    throw new Failure(
      `${path} has format ${version}, and this crosswire reads up to ${migrations.length}: upgrade it`,
    );
  }
  return version;
}

/** A versioned SQLite file that several processes may use at once. It throws only a `Failure`. */
export class SqliteFile {
  readonly path: string;
  /** Called when a cache turns out to be damaged. */
  onDamage: (() => void) | undefined;
  readonly #format: Format;
  #database: Database.Database;
  /** Why it takes no change, if so. It is then read in the format that it has. */
  #readOnly: string | undefined;
  readonly #beforeUpgrade: (() => void) | undefined;

  /** Creates the file and its folder if need be, and brings it to the latest format, unless `beforeUpgrade` throws. */
  constructor(path: string, format: Format, beforeUpgrade?: () => void) {
    this.path = path;
    this.#beforeUpgrade = beforeUpgrade;
    this.#format = format;
    this.#database = this.#open();
    this.#setUp();
  }

  /** Puts an empty file in the place of a cache. What was prepared goes on working. */
  renew(): void {
    this.close();
    this.#guard(() => {
      for (const suffix of ['-wal', '-shm', '']) rmSync(this.path + suffix, { force: true });
    });
    this.#database = this.#open();
    this.#setUp();
  }

  exec(sql: string): void {
    this.#guard(() => this.#database.exec(sql));
  }

  /** It is compiled when it is first run. */
  prepare<Row = never>(sql: string): Statement<Row> {
    let compiled: { statement: Database.Statement; of: Database.Database } | undefined;
    const statement = () => {
      if (compiled?.of !== this.#database) {
        compiled = { statement: this.#database.prepare(sql), of: this.#database };
        if (compiled.statement.reader) compiled.statement.raw();
      }
      return compiled.statement;
    };
    return {
      run: (...parameters) => this.#guard(() => statement().run(parameters).changes),
      get: (...parameters) => this.#guard(() => statement().get(parameters) as Row | undefined),
      all: (...parameters) => this.#guard(() => statement().all(parameters) as Row[]),
    };
  }

  /** Commits all that `write` does, or none of it. */
  transaction<T>(write: () => T): T {
    if (this.#readOnly) throw new Failure(`cannot change ${this.path}: ${this.#readOnly}`);
    this.exec('BEGIN IMMEDIATE');
    try {
      const result = write();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      // After a full disk, SQLite has already rolled back.
      if (this.#database.inTransaction) this.exec('ROLLBACK');
      throw error;
    }
  }

  /** All that `read` reads is of one commit. */
  atOneMoment<T>(read: () => T): T {
    if (!this.#database.open || this.#database.inTransaction) return read();
    this.exec('BEGIN');
    try {
      return read();
    } finally {
      if (this.#database.inTransaction) this.exec('ROLLBACK');
    }
  }

  /** What to throw on finding it damaged. */
  damage(cause: unknown): Failure {
    if (this.#format.role === 'store')
      return new Failure(`cannot use ${this.path}: it is damaged. Restore it from a backup`, { cause });
    this.onDamage?.();
    return new Failure(`the cache ${this.path} is damaged, and will be built again`, { cause });
  }

  close(): void {
    if (this.#database.open) this.#database.close();
  }

  #open(): Database.Database {
    return this.#guard(() => {
      if (this.#format.role === 'store') prepareStore(this.path);
      prepareFile(this.path);
      this.#readOnly = whyReadOnly(this.path);
      return openDatabase(this.path);
    });
  }

  #setUp(): void {
    const format = this.#format;
    try {
      const version = this.#version(format);
      if (version === 0 || (version < format.migrations.length && !this.#readOnly)) this.#migrate(format);
      this.exec(`PRAGMA synchronous = ${format.role === 'store' ? 'FULL' : 'NORMAL'}`);
      this.exec('PRAGMA journal_size_limit = 64000000; PRAGMA cache_size = -32000');
      // A page that many commits change is copied from the log to the file once.
      const [pageBytes] = this.prepare<[number]>('PRAGMA page_size').get() as [number];
      this.exec(`PRAGMA wal_autocheckpoint = ${Math.floor(LOG_BYTES / pageBytes)}`);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  #version(format: Format): number {
    return this.#guard(() => formatVersion(this.#database, this.path, format));
  }

  #migrate(format: Format): void {
    this.#useWriteAheadLog();
    this.transaction(() => {
      // Read again: another process may have been quicker.
      const version = this.#version(format);
      if (version > 0 && version < format.migrations.length) this.#beforeUpgrade?.();
      for (const step of format.migrations.slice(version)) this.exec(step);
      this.exec(
        `PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${format.migrations.length}`,
      );
    });
  }

  /** This one pragma does not wait its turn when two processes create the file at once. */
  #useWriteAheadLog(): void {
    for (const deadline = Date.now() + PATIENCE; ; ) {
      try {
        this.#database.exec('PRAGMA journal_mode = WAL');
        return;
      } catch (error) {
        if (codeOf(error) !== 'SQLITE_BUSY' || Date.now() > deadline) throw explain(this.path, error);
      }
    }
  }

  #guard<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (this.#format.role === 'store' || !/^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error) ?? ''))
        throw explain(this.path, error);
      throw this.damage(error);
    }
  }
}
