import type { PackedStore } from '../packs/index.ts';
import type { SqliteFile } from '../sqlite/index.ts';
import type { Stage } from '../stage.ts';
import type { StoreReader } from '../state/index.ts';
import type { Commit } from '../task/index.ts';
import { PlainState } from './plain-state.ts';
import type { RecordLog } from './record-log.ts';

const ALL_KEYS = { from: '', to: '\u{10ffff}' };
const PACKED_AT_ONCE = 1000;

export interface Store {
  file: SqliteFile;
  packed: PackedStore;
  log: RecordLog;
}

/** One stage's part of the store. */
export class StageStore {
  readonly state: StoreReader;
  readonly #stage: Stage;
  readonly #store: Store;
  readonly #plain: PlainState;
  /** The journal and packs would keep a copy of a login for a day after the state has let it go. */
  readonly #holdsSecrets: boolean;

  constructor(stage: Stage, store: Store) {
    this.#stage = stage;
    this.#store = store;
    this.#plain = new PlainState(store.file, stage.name);
    this.#holdsSecrets = stage.inputs.some((topic) => topic.holdsSecrets);
    this.state = this.#holdsSecrets ? this.#plain : store.packed.stateOf(stage.name);
  }

  /** Packs some of the state that an earlier format left, and tells whether there was any. No read may come before. */
  packSome(): boolean {
    const entries = this.#holdsSecrets ? [] : this.#plain.scan(ALL_KEYS, PACKED_AT_ONCE);
    if (entries.length === 0) return false;
    const write = () => this.#plain.apply(entries.map(([key]) => [key, null]));
    this.#store.packed.commit(this.#stage.name, entries, { write });
    return true;
  }

  commit({ consumed, outputs, changes }: Commit): void {
    const { name, inputs } = this.#stage;
    const { packed, log } = this.#store;
    packed.commit(name, this.#holdsSecrets ? [] : changes, {
      rows: log.rowsOf(outputs, Date.now()),
      write: () => {
        for (const topic of inputs) {
          const last = consumed.findLast((record) => record.topic === topic.name);
          if (last) log.advance(topic, name, last);
        }
        if (this.#holdsSecrets) this.#plain.apply(changes);
      },
    });
  }
}
