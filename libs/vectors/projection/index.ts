export {
  closeness,
  type Direction,
  Directions,
  directionOf,
  lengthOf,
  products,
  toDirection,
} from './direction.ts';
export { type Projection, type Projector, projectionSchema, projectorOf } from './projection.ts';
export { fitMeans, fitProjection, type Sample } from './whitening.ts';
