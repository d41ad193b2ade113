export { freeing, PACK_TABLES } from './format.ts';
export { arePacksWhole, Packs, type Place, type Row } from './packs.ts';
