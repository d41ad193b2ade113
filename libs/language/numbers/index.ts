export { isQuantity, numbersIn, type WrittenNumber } from './numbers.ts';
export type { NumberKind } from './role.ts';
