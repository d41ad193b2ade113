import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, PassingFailure } from '../../../libs/platform/errors/index.ts';
import type { Log } from '../../../libs/platform/telemetry/index.ts';
import { type Format, SqliteFile, tryLock } from '../../../libs/stream/sqlite/index.ts';

const FORMAT: Format = {
  role: 'cache',
  migrations: [
    `CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
     CREATE TABLE parts (n INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, value TEXT NOT NULL);
     -- Narrow, so that a search which finds thousands of parts reads none of them.
     CREATE TABLE owners (part INTEGER PRIMARY KEY, story TEXT NOT NULL);
     CREATE VIRTUAL TABLE terms USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'ascii');
     CREATE TABLE stories (
       n INTEGER PRIMARY KEY AUTOINCREMENT,
       id TEXT NOT NULL UNIQUE,
       status TEXT NOT NULL,
       rank INTEGER NOT NULL,
       opened INTEGER NOT NULL,
       updated INTEGER NOT NULL,
       changed INTEGER NOT NULL,
       publishers INTEGER NOT NULL,
       language_count INTEGER NOT NULL,
       languages TEXT NOT NULL,               -- each between spaces
       countries TEXT NOT NULL,               -- likewise
       sources TEXT NOT NULL,                 -- JSON
       unencoded INTEGER NOT NULL             -- its vector may be out of date
     );
     CREATE INDEX stories_by_rank ON stories (rank);
     CREATE INDEX stories_by_date ON stories (updated);
     CREATE INDEX stories_by_size ON stories (publishers);
     CREATE INDEX stories_to_encode ON stories (rank) WHERE unencoded;
     CREATE TABLE vectors (story INTEGER PRIMARY KEY, headlines TEXT NOT NULL, bytes BLOB NOT NULL);
     CREATE TABLE aliases (id TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;
     CREATE INDEX aliases_by_target ON aliases (target);
     CREATE TABLE revisions (
       story TEXT NOT NULL, revision INTEGER NOT NULL, time INTEGER NOT NULL, value TEXT NOT NULL,
       UNIQUE (story, revision)
     );
     CREATE INDEX revisions_by_time ON revisions (time);
     CREATE TABLE alerts (
       n INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, story TEXT NOT NULL, trigger TEXT NOT NULL,
       time INTEGER NOT NULL, value TEXT NOT NULL
     );
     CREATE INDEX alerts_by_time ON alerts (time);`,
    // `letter` is the dead letter, until it is on its topic. One that is `fatal` hung or crashed the process.
    `CREATE TABLE set_aside (name TEXT PRIMARY KEY, arrival TEXT NOT NULL, letter TEXT, fatal INTEGER NOT NULL);
     CREATE TABLE taken_back (letter TEXT PRIMARY KEY) WITHOUT ROWID;
     CREATE INDEX set_aside_unreported ON set_aside (name) WHERE letter IS NOT NULL;`,
    `ALTER TABLE stories ADD COLUMN split_from TEXT;
     CREATE INDEX stories_by_origin ON stories (split_from) WHERE split_from IS NOT NULL;`,
    `CREATE TABLE sequels (story TEXT NOT NULL, earlier TEXT NOT NULL, PRIMARY KEY (story, earlier)) WITHOUT ROWID;
     CREATE INDEX sequels_by_earlier ON sequels (earlier);`,
    // Lists are now made in memory, and terms have another form. Without its witness, the file is built again.
    `DELETE FROM marks WHERE name = 'witness';
     DELETE FROM stories;
     DROP INDEX stories_by_rank;
     DROP INDEX stories_by_date;
     DROP INDEX stories_by_size;
     ALTER TABLE stories DROP COLUMN languages;
     ALTER TABLE stories ADD COLUMN entry TEXT;     -- JSON, for the catalog
     ALTER TABLE stories ADD COLUMN seen INTEGER;   -- when its first revision was published
     ALTER TABLE stories ADD COLUMN grown INTEGER;  -- when it last gained an article`,
    // Terms on their way into the index, which takes many at once far faster. Empty between transactions.
    'CREATE TABLE new_terms (part INTEGER PRIMARY KEY, text TEXT NOT NULL);',
  ],
};

const TABLES = [
  'marks',
  'parts',
  'owners',
  'stories',
  'vectors',
  'aliases',
  'sequels',
  'revisions',
  'alerts',
  'set_aside',
  'taken_back',
];

/** One that is damaged, or of a later release, is built again. */
function openSound(path: string, log: Log): SqliteFile {
  try {
    return new SqliteFile(path, FORMAT);
  } catch (error) {
    if (error instanceof PassingFailure) throw error;
    log.warn(`the read model ${path} cannot be read, and is built again`);
    log.debug(messageOf(error));
    try {
      for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
    } catch {
      throw error;
    }
    return new SqliteFile(path, FORMAT);
  }
}

/** Opens a file that no other process has: each of several that share a folder gets one of its own. */
export function openCache(folder: string, log: Log): { file: SqliteFile; close(): void } {
  for (let copy = 1; ; copy++) {
    const name = join(folder, copy === 1 ? 'read-model' : `read-model-${copy}`);
    const lock = tryLock(`${name}.lock`);
    if (!lock) continue;
    try {
      const file = openSound(`${name}.sqlite`, log);
      const close = () => {
        file.close();
        lock.release();
      };
      return { file, close };
    } catch (error) {
      lock.release();
      throw error;
    }
  }
}

export function emptyCache(file: SqliteFile): void {
  file.transaction(() => {
    for (const table of TABLES) file.exec(`DELETE FROM ${table}`);
    file.exec("INSERT INTO terms (terms) VALUES ('delete-all')");
  });
}
