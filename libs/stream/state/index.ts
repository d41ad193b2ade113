export { BufferedStore, type Change } from './buffered-store.ts';
export { type Delayed, delay } from './delayed.ts';
export { MemoryStore } from './memory-store.ts';
export { memoryState, openState } from './state.ts';
export type { KeyRange, StoreReader } from './store.ts';
export { bytes, type Codec, json, type State, sortable, type Table, visitPage } from './table.ts';
