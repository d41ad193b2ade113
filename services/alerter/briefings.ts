import type { BriefingRecord } from '../../libs/events/index.ts';
import type { State, Table } from '../../libs/stream/state/index.ts';
import type { Outbox } from './outbox/outbox.ts';

/** Passes each period's briefing on once, though several copies of the API may have made one. */
export class Briefings {
  readonly #seen: Table<true>;
  readonly #outbox: Outbox;

  constructor(state: State, outbox: Outbox) {
    this.#seen = state.table('briefings');
    this.#outbox = outbox;
  }

  /** A key is removed only when its period is long past. */
  take(key: string, record: BriefingRecord | null): void {
    if (!record) this.#seen.delete(key);
    if (record?.kind !== 'period' || this.#seen.has(key)) return;
    this.#seen.set(key, true);
    for (const destination of record.to) this.#outbox.addBriefing(record.event, destination);
  }
}
