export { valuesConflict } from './conflict.ts';
export { agree, areOfOneScale, differenceOf } from './difference.ts';
export { isAboutMarket, mayBePrice } from './markets.ts';
export { type Mention, mentionsIn } from './mentions.ts';
export { Quantities } from './quantities.ts';
export type { Stated } from './values.ts';
