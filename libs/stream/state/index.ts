export { type Delayed, delay } from './delayed.ts';
export { compareKeys, type KeyRange, SortedMap } from './sorted-map.ts';
export {
  bytes,
  type Codec,
  memoryState,
  openState,
  type State,
  sortable,
  type Table,
  visitPage,
} from './state.ts';
export { BufferedStore, type Change, MemoryStore, type StoreReader } from './store.ts';
