import type { State, Table } from '../../../libs/stream/state/index.ts';
import type { Delivery } from '../destinations/delivery.ts';

export interface Entry {
  delivery: Delivery;
  failures: number;
  /** For how long it has failed while the monitor ran and had a network, in milliseconds. */
  failedFor: number;
  /** It waits for its next attempt or for a digest. Else it has been requested. */
  isResting: boolean;
}

export function outboxEntries(state: State): Table<Entry> {
  return state.table('outbox');
}
