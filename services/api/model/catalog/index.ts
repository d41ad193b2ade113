export { Catalog, type CatalogEntry, type Figure, type Mask } from './catalog.ts';
export { Finder } from './finder.ts';
export { firstOf, sizeOf } from './masks.ts';
