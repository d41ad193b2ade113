export { type Difference, differenceOf, type Report } from './difference.ts';
export { type Mention, mentionsIn } from './mentions.ts';
export { readNumbers, type WrittenNumber } from './numbers.ts';
export { type Amount, agree } from './rounding.ts';
