export { differenceOf, type Report } from './difference.ts';
export { type Mention, mentionsIn } from './mentions.ts';
export { readNumbers, type WrittenNumber } from './numbers.ts';
export { agree, areOfOneScale } from './rounding.ts';
