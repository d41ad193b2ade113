export { dotProducts } from './products.ts';
export { addScaled, dot, indexOfLargest, meanVector, unit } from './vector.ts';
