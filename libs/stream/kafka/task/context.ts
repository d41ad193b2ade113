import type { KafkaSettings } from '../../../platform/settings/index.ts';
import type { Telemetry } from '../../../platform/telemetry/index.ts';
import type { Stage } from '../../stage.ts';
import type { Safeguards } from '../../task/index.ts';
import { type Access, type Partition, partitionsOf } from '../client/index.ts';
import { hasOneTask, type Provided } from '../topics/index.ts';
import type { Cache } from './cache.ts';
import type { KafkaMetrics } from './metrics.ts';

/** What all the stages of a process share. */
export interface Surroundings extends Provided, Safeguards {
  settings: KafkaSettings;
  access: Access;
  telemetry: Telemetry;
  cache: Cache;
}

/** What all the tasks of a stage share. */
export interface StageContext extends Surroundings {
  stage: Stage;
  metrics: KafkaMetrics;
  onHandled(records: number): void;
  /** Resolves once a task that is no longer this process's has been told to stop. */
  confirmOwnership(): Promise<void>;
}

export function taskCountOf({ stage, partitions }: StageContext): number {
  return hasOneTask(stage) ? 1 : partitions;
}

/** The input partitions of one task, or else of them all. */
export function inputsOf({ stage, settings, partitions }: StageContext, task?: number): Partition[] {
  return stage.inputs
    .flatMap(({ name, ordered }) => partitionsOf(settings.prefix + name, ordered ? 1 : partitions))
    .filter(({ partition }) => task === undefined || hasOneTask(stage) || partition === task);
}
