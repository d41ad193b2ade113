export { agree, areOfOneScale, differenceOf } from './difference.ts';
export { type Mention, mentionsIn } from './mentions.ts';
export { readNumbers, type WrittenNumber } from './numbers.ts';
