import { join } from 'node:path';
import { arePacksWhole, freeing, PACKED_TABLES } from '../packs/index.ts';
import type { Format } from '../sqlite/index.ts';

export const storeIn = (folder: string): string => join(folder, 'store.sqlite');

const FIRST_WITH_PACKS = 3;

/** The store's format version is the number of these steps. What a stage keeps in its tables has a version of its own. */
export const STORE_FORMAT: Format = {
  role: 'store',
  isWhole: (database, version) => version < FIRST_WITH_PACKS || arePacksWhole(database),
  migrations: [
    `CREATE TABLE records (
       seq INTEGER PRIMARY KEY AUTOINCREMENT, -- the offset; one sequence for all topics
       topic TEXT NOT NULL,
       key TEXT,
       time INTEGER NOT NULL,
       replaces INTEGER NOT NULL,             -- it takes the place of an earlier record with its key
       ages INTEGER NOT NULL,                 -- it goes once it is consumed and past retention
       value TEXT
     );
     CREATE INDEX records_by_topic ON records (topic, seq);
     CREATE UNIQUE INDEX records_by_key ON records (topic, key) WHERE replaces;
     CREATE INDEX records_by_age ON records (time) WHERE ages;
     CREATE TABLE positions (
       topic TEXT NOT NULL,
       stage TEXT NOT NULL,
       seq INTEGER NOT NULL,                  -- of the last record consumed
       PRIMARY KEY (topic, stage)
     ) WITHOUT ROWID;
     CREATE TABLE state (task TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (task, key));`,
    // From here on states carry their versions, which a release that reads only format 1 would not heed.
    `CREATE TABLE clock (readings TEXT NOT NULL); -- one row: the time by which records expire
     INSERT INTO clock VALUES ('{}');`,
    // From here on a long value is in a pack. A replacing insert would not set off the trigger that frees it.
    // Each stage moves its own state, in parts.
    `${PACKED_TABLES}
     CREATE TABLE settled (seq INTEGER NOT NULL); -- one row: no record up to this one has its value in the journal
     INSERT INTO settled SELECT coalesce(max(seq), 0) FROM records;
     ALTER TABLE records ADD COLUMN pack INTEGER;
     ALTER TABLE records ADD COLUMN start INTEGER;
     ALTER TABLE records ADD COLUMN length INTEGER;
     ${freeing('records', 'DELETE')}
     CREATE TRIGGER records_replace BEFORE INSERT ON records WHEN new.replaces BEGIN
       DELETE FROM records WHERE topic = new.topic AND key = new.key AND replaces;
     END;`,
  ],
};
