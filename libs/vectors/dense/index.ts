export { dotProducts } from './products.ts';
export { addScaled, dot, indexOfLargest, meanVector, requireWidth, unit } from './vector.ts';
