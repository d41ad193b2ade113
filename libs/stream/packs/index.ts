export { freeing, PACKED_TABLES } from './format.ts';
export { PackedStore } from './packed-store.ts';
export { arePacksWhole, Packs, type Place, type Row, subjectOf } from './packs.ts';
