export {
  defineEffect,
  type Effect,
  type EffectResult,
  type Performer,
  type RequestOptions,
} from './effect.ts';
export { backUpStore, restoreStore } from './embedded/backup.ts';
export { type EmbeddedOptions, openEmbeddedRuntime, StoreInUse } from './embedded/embedded-runtime.ts';
export { storeIn } from './embedded/format.ts';
export { type AclNeed, createKafkaTopics, needsOf, openKafkaRuntime, type TopicNeed } from './kafka/index.ts';
export type {
  Cursor,
  Message,
  PublishOptions,
  Running,
  Runtime,
  StageStatus,
  StoredRecord,
} from './runtime.ts';
export { type Handler, type Input, isFrom, type Stage, type Task } from './stage.ts';
export { Patience, taskMetrics, type Watch } from './task/index.ts';
export { deadLetter } from './task/records.ts';
