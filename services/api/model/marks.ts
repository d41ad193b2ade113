import type { Cursor, StoredRecord } from '../../../libs/stream/index.ts';
import type { SqliteFile } from '../../../libs/stream/sqlite/index.ts';

/** The last record that was taken from `summaries`. A store that lacks it is not the one that was followed. */
type Witness = Pick<StoredRecord<unknown>, 'partition' | 'offset' | 'time' | 'key'>;

export type Positions = Record<'storyParts' | 'summaries' | 'alerts', Cursor>;

interface Values {
  positions: Positions;
  witness: Witness;
  /** The name of the encoder that made the vectors. */
  encoder: string;
}

/** What the read model notes about itself. */
export class Marks {
  readonly #get;
  readonly #set;

  constructor(file: SqliteFile) {
    this.#get = file.prepare<[string]>('SELECT value FROM marks WHERE name = ?');
    this.#set = file.prepare('INSERT OR REPLACE INTO marks VALUES (?, ?)');
  }

  get<Name extends keyof Values>(name: Name): Values[Name] | undefined {
    const row = this.#get.get(name);
    return row && JSON.parse(row[0]);
  }

  set<Name extends keyof Values>(name: Name, value: Values[Name]): void {
    this.#set.run(name, JSON.stringify(value));
  }

  get positions(): Positions {
    return this.get('positions') ?? { storyParts: {}, summaries: {}, alerts: {} };
  }
}

/** Whether the cursor names a record that comes after the other's on some partition. */
export function isAhead(cursor: Cursor, of: Cursor): boolean {
  return Object.entries(cursor).some(([partition, offset]) => Number(offset) > Number(of[+partition] ?? -1));
}
