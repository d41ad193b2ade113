export { soundKeys } from './keys.ts';
export { type Name, namesIn } from './names.ts';
export { type Place, placesIn } from './places.ts';
