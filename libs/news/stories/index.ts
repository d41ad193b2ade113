export { closeness, type Direction } from '../../vectors/projection/index.ts';
export { filedCells, soughtCells } from './cells.ts';
export { Clusterer, OUTCOMES, type Outcome } from './clusterer.ts';
export type { Evidence } from './evidence.ts';
export { featuresOf } from './features.ts';
export { group, type LabelledArticle } from './group.ts';
export { seededRandom } from './hash.ts';
export { migrateClusterer, recallClosedStories } from './migration.ts';
export {
  type Model,
  modelOf,
  probabilityBy,
  type Scorer,
  type StoryParameters,
  scorerSchema,
  storyParametersSchema,
} from './model.ts';
export { firstStoryParametersSchema } from './older-parameters.ts';
export { Earlier } from './open/index.ts';
export { publishersOf } from './publishers.ts';
export { readArticle } from './reading.ts';
export { describeReason } from './reasons.ts';
export { KINDS, STEPS } from './sketch.ts';
export { type Probes, type Space, spaceOf } from './space.ts';
