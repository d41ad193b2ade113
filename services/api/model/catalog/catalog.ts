import type { Entity } from '../../../../libs/events/index.ts';
import { labelOf } from '../../../../libs/news/queries/index.ts';
import type { SqliteFile } from '../../../../libs/stream/sqlite/index.ts';

const FIGURES = [
  'n',
  'rank',
  'opened',
  'updated',
  'changed',
  'seen',
  'grown',
  'publishers',
  'language_count',
  'closed',
  'outlets',
] as const;

/** A number that every story has. All but the last two are columns of `stories`. */
export type Figure = (typeof FIGURES)[number];

/** A byte for each slot: 1 where its story is among those meant. */
export type Mask = Uint8Array;

/** What the column `entry` holds. */
export interface CatalogEntry {
  labels: string[];
  entities: Entity[];
}

type Row = [id: string, entry: CatalogEntry, ...figures: number[]];

const OUTLET = labelOf('outlet', '');
const ROWS_AT_ONCE = 2000;
/** Slots that were given up are swept out when they are as many as the stories, and more than this. */
const FEW_GAPS = 1000;

/**
 * What lists are filtered, ordered and counted by, in memory, where a pass over 100,000 stories takes a millisecond.
 * Each revision of a story takes a new slot at the end, so that the slots of a label are a list that only grows.
 * Slots and masks hold until the next `refresh`.
 */
export class Catalog {
  readonly figures = Object.fromEntries(FIGURES.map((name) => [name, [] as number[]])) as Record<
    Figure,
    number[]
  >;
  /** By slot; undefined where one was given up. */
  ids: (string | undefined)[] = [];
  readonly slots = new Map<string, number>();
  /** For each field, the slots that have each of its labels. */
  readonly #labelled = new Map<string, Map<string, number[]>>();
  /** By label: the latest name, and every spelling that was seen. */
  readonly entities = new Map<string, Entity>();
  readonly #sql;
  #taken: Mask = new Uint8Array();
  /** Undefined while nothing is loaded. */
  #stale: Set<string> | undefined;

  constructor(file: SqliteFile) {
    const figures = `${FIGURES.slice(0, -2).join(', ')}, status = 'closed'`;
    // As one JSON value, which crosses from SQLite many times faster than thousands of rows.
    const rows = (which: string) =>
      file.prepare<[string]>(
        `SELECT json_group_array(json_array(id, json(entry), ${figures})) FROM (SELECT * FROM stories WHERE ${which})`,
      );
    this.#sql = {
      after: rows(`n > ? ORDER BY n LIMIT ${ROWS_AT_ONCE}`),
      named: rows('id IN (SELECT value FROM json_each(?))'),
    };
  }

  /** The story's row is read again, so it does not matter whether the change is committed. */
  touch(id: string): void {
    this.#stale?.add(id);
  }

  /** After the file was changed behind its back. */
  reload(): void {
    this.#stale = undefined;
  }

  /** Brings it up to the file. Call it outside any transaction. */
  refresh(): void {
    if (!this.#stale) this.#load();
    if (!this.#stale?.size) return;
    const rows: Row[] = JSON.parse(this.#sql.named.get(JSON.stringify([...this.#stale]))?.[0] ?? '[]');
    for (const id of this.#stale) this.#giveUp(id);
    for (const row of rows) this.#add(row);
    this.#stale.clear();
    if (this.ids.length > 2 * this.slots.size + FEW_GAPS) this.#sweep();
  }

  none(): Mask {
    return new Uint8Array(this.ids.length);
  }

  all(): Mask {
    return this.#taken.slice(0, this.ids.length);
  }

  /** Some may have been given up. */
  slotsWith(label: string): readonly number[] {
    return this.#labelled.get(label.slice(0, label.indexOf(':')))?.get(label) ?? [];
  }

  /** How many of these stories have each value of the field, the commonest first. */
  tally(field: string, mask: Mask, most = Number.POSITIVE_INFINITY): [value: string, count: number][] {
    let counts: [string, number][] = [];
    let least = 1;
    const commonest = () => counts.sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)).slice(0, most);
    this.#labelled.get(field)?.forEach((slots, label) => {
      const count = slots.length < least ? 0 : countIn(mask, slots);
      if (count < least || counts.push([label, count]) < 2 * most) return;
      counts = commonest();
      least = (counts.at(-1)?.[1] ?? 0) + 1;
    });
    return commonest().map(([label, count]) => [label.slice(field.length + 1), count]);
  }

  count(label: string, mask: Mask): number {
    return countIn(mask, this.slotsWith(label));
  }

  #load(): void {
    this.#taken = new Uint8Array();
    this.ids = [];
    for (const name of FIGURES) this.figures[name] = [];
    for (const map of [this.slots, this.#labelled, this.entities]) map.clear();
    for (let last = 0; ; ) {
      const rows: Row[] = JSON.parse(this.#sql.after.get(last)?.[0] ?? '[]');
      if (rows.length === 0) break;
      for (const row of rows) this.#add(row);
      last = Math.max(...rows.map(([, , n = 0]) => n));
    }
    this.#stale = new Set();
  }

  #add([id, { labels, entities }, ...figures]: Row): void {
    const slot = this.ids.push(id) - 1;
    this.slots.set(id, slot);
    if (slot >= this.#taken.length) {
      const larger = new Uint8Array(2 * slot + 1);
      larger.set(this.#taken);
      this.#taken = larger;
    }
    this.#taken[slot] = 1;
    figures.push(labels.filter((label) => label.startsWith(OUTLET)).length);
    for (const [at, name] of FIGURES.entries()) this.figures[name].push(figures[at] as number);
    for (const label of labels) {
      const field = label.slice(0, label.indexOf(':'));
      const values = this.#labelled.get(field) ?? new Map<string, number[]>();
      this.#labelled.set(field, values);
      if (!values.get(label)?.push(slot)) values.set(label, [slot]);
    }
    for (const entity of entities) {
      const label = labelOf('entity', entity.id);
      const known = this.entities.get(label)?.spellings ?? [];
      this.entities.set(label, { ...entity, spellings: [...new Set([...known, ...entity.spellings])] });
    }
  }

  #giveUp(id: string): void {
    const slot = this.slots.get(id);
    if (slot === undefined) return;
    this.slots.delete(id);
    this.ids[slot] = undefined;
    this.#taken[slot] = 0;
  }

  #sweep(): void {
    const taken = this.#taken;
    let next = 0;
    const moved = this.ids.map((_, slot) => (taken[slot] ? next++ : -1));
    for (const name of FIGURES) this.figures[name] = this.figures[name].filter((_, slot) => taken[slot]);
    this.ids = this.ids.filter((_, slot) => taken[slot]);
    for (const [id, slot] of this.slots) this.slots.set(id, moved[slot] as number);
    for (const values of this.#labelled.values()) {
      for (const [label, slots] of values) {
        const kept = slots.filter((slot) => taken[slot]).map((slot) => moved[slot] as number);
        if (kept.length > 0) values.set(label, kept);
        else for (const map of [values, this.entities]) map.delete(label);
      }
    }
    this.#taken = new Uint8Array(next).fill(1);
  }
}

function countIn(mask: Mask, slots: readonly number[]): number {
  let count = 0;
  for (let at = 0; at < slots.length; at++) count += mask[slots[at] as number] as number;
  return count;
}
