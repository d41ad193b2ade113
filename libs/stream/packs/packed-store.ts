import { Failure } from '../../platform/errors/index.ts';
import type { SqliteFile } from '../sqlite/index.ts';
import { type Change, SortedMap, type StoreReader } from '../state/index.ts';
import { Journal } from './journal.ts';
import { PackedState } from './packed-state.ts';
import type { Packs, Row } from './packs.ts';
import { prepareEntries, Space } from './space.ts';

/**
 * The journal is settled at this size before compression, or with so many keys. Either is that of a few thousand
 * headlines, and takes a few seconds. It is settled at this age too, so that what was removed does not stay in it.
 */
const JOURNAL = { bytes: 64e6, keys: 100_000, age: 3_600_000 };
/** So many free pages go back to the file system at a time: more than a journal has. */
const RETURNED_PAGES = 65_536;

/** What else a commit writes. */
interface Alongside {
  rows?: readonly Row[];
  write?(): void;
}

/**
 * The state of all tasks in a file that has `PACKED_TABLES`, for the one process that runs them. A commit goes to the
 * journal, and stays in memory. Now and then the journal is settled: what is still current gets rows, and is packed by
 * story, whichever stage wrote it. So most of what comes and goes is written once, and takes no room for long.
 */
export class PackedStore {
  readonly #file: SqliteFile;
  readonly #packs: Packs;
  readonly #journal: Journal;
  readonly #rowsInJournal: () => Row[];
  readonly #entries: ReturnType<typeof prepareEntries>;
  readonly #states = new Map<string, PackedState>();
  #unsettled: { bytes: number; since: number } | undefined;

  /** `rowsInJournal` gives those of other tables that have their values there, to be written with new places. */
  constructor(file: SqliteFile, packs: Packs, rowsInJournal: () => Row[] = () => []) {
    this.#file = file;
    this.#packs = packs;
    this.#journal = new Journal(file, packs);
    this.#rowsInJournal = rowsInJournal;
    this.#entries = prepareEntries(file);
  }

  /** Reads what the file has. No state is read or written before. */
  recover(): void {
    const spaces = this.#file.prepare<[number, string, string]>('SELECT id, task, prefix FROM spaces').all();
    for (const [id, task, prefix] of spaces)
      this.#stateOf(task).spaces.set(prefix, new Space(id, this.#entries, this.#packs));
    for (const { task, changes, size } of this.#journal.commits())
      this.#remember(this.#locate(task, changes), size);
  }

  stateOf(task: string): StoreReader {
    return this.#stateOf(task);
  }

  /** All of it is written, or none. */
  commit(task: string, changes: readonly Change[], { rows = [], write }: Alongside = {}): void {
    // 1. After a failure here, the commit is not begun.
    this.settleIfDue();
    const located = this.#locate(task, changes);

    // 2. One transaction. Removals take effect at once, so that no read has to pass over them.
    const { pack, bytes } = this.#file.transaction(() => {
      write?.();
      for (const { space, key, value } of located) if (!value) space.removeRow(key);
      this.#packs.sweep();
      return this.#journal.append(task, changes, rows);
    });

    // 3. Memory follows, and cannot fail.
    this.#remember(located, bytes.length);
    if (rows.length > 0) this.#packs.hold(pack, bytes);
  }

  settleIfDue(): void {
    const { bytes = 0, since = Date.now() } = this.#unsettled ?? {};
    const keys = this.#spaces.reduce((sum, { recent }) => sum + recent.size, 0);
    if (bytes >= JOURNAL.bytes || keys >= JOURNAL.keys || Math.abs(Date.now() - since) >= JOURNAL.age)
      this.settle();
  }

  /** After a failure, the journal still has everything. */
  settle(): void {
    if (!this.#unsettled) return;
    const spaces = this.#spaces;
    this.#file.transaction(() => {
      const rows = spaces.flatMap((space) =>
        Array.from(space.recent.range({ from: '' }), ([key, value]) => space.rowOf(key, value)),
      );
      const others = this.#rowsInJournal();
      // First, so that the packs take its pages.
      this.#journal.clear();
      this.#packs.store(rows.concat(others));
      this.#packs.sweep();
      this.#file.prepare(`PRAGMA incremental_vacuum(${RETURNED_PAGES})`).all();
    });
    for (const space of spaces) space.recent = new SortedMap();
    this.#unsettled = undefined;
    // Now, and so mostly never while it has a journal, SQLite copies its own log into the file.
    this.#file.exec('PRAGMA wal_checkpoint(PASSIVE)');
  }

  /** Leaves the file small, and quick to open. What keeps it from that, such as a full disk, costs nothing else. */
  end(): void {
    try {
      this.settle();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
    }
  }

  /** Removes all of a task's state. */
  clear(task: string): void {
    this.settle();
    this.#file.transaction(() => {
      for (const space of this.#stateOf(task).spaces.values()) space.removeRows();
    });
  }

  get #spaces(): Space[] {
    return [...this.#states.values()].flatMap((state) => [...state.spaces.values()]);
  }

  #stateOf(task: string): PackedState {
    const state = this.#states.get(task) ?? new PackedState((prefix) => this.#addSpace(task, prefix));
    this.#states.set(task, state);
    return state;
  }

  #addSpace(task: string, prefix: string): Space {
    const add = this.#file.prepare<[number]>('INSERT INTO spaces (task, prefix) VALUES (?, ?) RETURNING id');
    const [id] = this.#file.transaction(() => add.get(task, prefix)) as [number];
    return new Space(id, this.#entries, this.#packs);
  }

  #locate(task: string, changes: readonly Change[]): Located[] {
    const state = this.#stateOf(task);
    return changes.map(([name, value]) => {
      const [space, key] = state.locate(name);
      return { space, key, value };
    });
  }

  #remember(changes: readonly Located[], size: number): void {
    for (const { space, key, value } of changes) {
      if (value) space.recent.set(key, value);
      else space.recent.delete(key);
    }
    this.#unsettled ??= { bytes: 0, since: Date.now() };
    this.#unsettled.bytes += size;
  }
}

interface Located {
  space: Space;
  key: string;
  value: Uint8Array | null;
}
