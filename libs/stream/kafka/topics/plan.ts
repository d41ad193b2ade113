import { type Topic, topics } from '../../../events/index.ts';
import type { KafkaSettings } from '../../../platform/settings/index.ts';
import type { Stage } from '../../stage.ts';

export const DEFAULT_PARTITIONS = 4;
export const MOST_REPLICAS = 3;

const HOUR = 3_600_000;
/** Room for the longest article with its vectors, and for a stage's state about it. */
const MAX_BATCH_BYTES = 8 * 2 ** 20;

const COMPACTED = {
  'cleanup.policy': 'compact',
  // The newest segment is never compacted, so its size is a floor under every restore.
  'segment.bytes': 64 * 2 ** 20,
  'segment.ms': 6 * HOUR,
  // A local cache can catch up only while the removals that it has missed are still there.
  'delete.retention.ms': 7 * 24 * HOUR,
};

export type PlanSettings = KafkaSettings & { retention: number };

/** A stage, as far as its topics and names go. */
export type StageShape = Pick<Stage, 'name' | 'inputs' | 'outputs' | 'tasks'>;

export interface TopicPlan {
  /** With the prefix. */
  name: string;
  description: string;
  /** One partition, where the others have `kafka.partitions`. */
  single: boolean;
  config: Record<string, string | number>;
}

export const groupIdOf = (prefix: string, stage: StageShape): string => prefix + stage.name;
export const changelogOf = (prefix: string, stage: StageShape): string => `${prefix}${stage.name}-changelog`;

/** It names no host, so that a task's next owner takes the same id, and fences the former. */
export const transactionalIdOf = (prefix: string, stage: StageShape, task: number | ''): string =>
  `${prefix}${stage.name}-${task}`;

export const hasOneTask = ({ tasks, inputs }: StageShape): boolean =>
  tasks === 'single' || inputs.every(({ ordered }) => ordered);

/** With three replicas, a write survives the loss of one broker, and writing goes on without it. */
export function durability(replicas: number): Record<string, string | number> {
  return { 'min.insync.replicas': replicas >= 3 ? 2 : 1, 'unclean.leader.election.enable': 'false' };
}

function planTopic({ name, description, keep, ordered }: Topic, settings: PlanSettings): TopicPlan {
  const compacted = keep === 'latest-by-key';
  const aging = {
    'cleanup.policy': 'delete',
    'retention.ms':
      keep === 'for-a-time' ? settings.retention : (settings.kafka.internalRetention ?? settings.retention),
    // Retention then goes by the broker's clock, whatever time another producer gives its records.
    'message.timestamp.type': 'LogAppendTime',
  };
  const config = { ...(compacted ? COMPACTED : aging), 'max.message.bytes': MAX_BATCH_BYTES };
  return { name: settings.prefix + name, description, single: ordered === true, config };
}

function planChangelog(stage: StageShape, { prefix }: PlanSettings): TopicPlan {
  return {
    name: changelogOf(prefix, stage),
    description: `The state of the ${stage.name} stage, a partition for each task.`,
    single: hasOneTask(stage),
    config: { ...COMPACTED, 'max.message.bytes': MAX_BATCH_BYTES },
  };
}

/** The given topics, and all that the stages need. */
export function planTopics(
  settings: PlanSettings,
  given: readonly Topic[],
  stages: readonly StageShape[] = [],
): TopicPlan[] {
  const used = stages.flatMap(({ inputs, outputs }) => [...inputs, ...outputs, topics.deadLetters]);
  return [
    ...[...new Set([...given, ...used])].map((topic) => planTopic(topic, settings)),
    ...stages.map((stage) => planChangelog(stage, settings)),
  ];
}
