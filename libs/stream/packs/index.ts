export { freeing, PACK_TABLES } from './format.ts';
export { Packs, type Place, type Row } from './packs.ts';
