export { type Projection, Projector, projectionSchema } from './projection.ts';
export { dot, normalize } from './vectors.ts';
export { fitProjection, type Sample } from './whitening.ts';
