export { candidatesIn } from './candidates.ts';
export { soundKeys } from './keys.ts';
export { type Name, namesIn } from './names.ts';
export { type Place, placesIn } from './places.ts';
export { pronunciationsOf } from './pronunciation.ts';
export { type Listed, plainSpelling, Roll } from './roll.ts';
export { coarseKey, nameKey } from './sounds.ts';
