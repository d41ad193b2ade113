// Part of the formats of the store and of the cache: once released, none of this is edited.

/**
 * A trigger that gives up the place of each row that is deleted or updated. A pack is due once half of it is
 * unused, and in any case after a day, so that what was removed does not stay for long.
 */
export function freeing(table: string, event: 'DELETE' | 'UPDATE'): string {
  const due = (used: string, otherwise: string) =>
    `iif(2 * (${used} - old.length) <= (SELECT size FROM packs WHERE id = old.pack), 0, ${otherwise})`;
  return `
    CREATE TRIGGER ${table}_${event.toLowerCase()} AFTER ${event} ON ${table} WHEN old.pack > 0 BEGIN
      DELETE FROM packs WHERE id = old.pack AND size = old.length;
      INSERT INTO waste
        SELECT id, size - old.length, ${due('size', 'unixepoch() + 86400')}, old.start || ',' || old.length
        FROM packs WHERE id = old.pack
        ON CONFLICT DO UPDATE
        SET used = used - old.length, due = ${due('used', 'due')}, spans = spans || ',' || excluded.spans;
    END;`;
}

export const PACKED_TABLES = `
  CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never used again, so a copy in memory stays good
    size INTEGER NOT NULL,                -- of the values that it had when it was last written
    bytes BLOB NOT NULL
  );
  CREATE TABLE journal (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- a row names it as a pack, with a minus
    bytes BLOB NOT NULL
  );
  CREATE TABLE waste (
    pack INTEGER PRIMARY KEY,
    used INTEGER NOT NULL,                -- how much of the pack's size is still in use
    due INTEGER NOT NULL,                 -- the second by which it is to be written without the rest
    spans TEXT NOT NULL                   -- the rest: starts and lengths, with commas between
  );
  CREATE INDEX waste_by_due ON waste (due);
  CREATE TABLE spaces (
    id INTEGER PRIMARY KEY,
    task TEXT NOT NULL,
    prefix TEXT NOT NULL                  -- of its keys, up to and with the first slash
  );
  CREATE TABLE entries (
    space INTEGER NOT NULL,
    key BLOB NOT NULL,                    -- the rest of it, as packKey writes it
    value BLOB, pack INTEGER, start INTEGER, length INTEGER,
    PRIMARY KEY (space, key)
  ) WITHOUT ROWID;
  ${freeing('entries', 'DELETE')} ${freeing('entries', 'UPDATE')}`;
