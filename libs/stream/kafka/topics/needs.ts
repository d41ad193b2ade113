import type { Topic } from '../../../events/index.ts';
import {
  DEFAULT_PARTITIONS,
  durability,
  groupIdOf,
  MOST_REPLICAS,
  type PlanSettings,
  planTopics,
  type StageShape,
  transactionalIdOf,
} from './plan.ts';

export interface TopicNeed {
  name: string;
  description: string;
  partitions: number;
  replicas: number;
  config: Record<string, string>;
}

export interface AclNeed {
  resource: 'topic' | 'group' | 'transactional-id';
  name: string;
  pattern: 'literal' | 'prefixed';
  operations: string[];
}

function allow(resource: AclNeed['resource'], pattern: AclNeed['pattern'], ...operations: string[]) {
  return (name: string): AclNeed => ({ resource, name, pattern, operations });
}

/** All that an administrator must provide where crosswire may create nothing. Read and Write imply Describe. */
export function needsOf(
  settings: PlanSettings,
  given: readonly Topic[],
  stages: readonly StageShape[],
): { topics: TopicNeed[]; acls: AclNeed[] } {
  const { partitions = DEFAULT_PARTITIONS, replication: replicas = MOST_REPLICAS } = settings.kafka;
  const topics = planTopics(settings, given, stages).map(({ name, description, single, config }) => {
    const entries = Object.entries({ ...config, ...durability(replicas) }).map(([key, value]) => [
      key,
      `${value}`,
    ]);
    return {
      name,
      description,
      partitions: single ? 1 : partitions,
      replicas,
      config: Object.fromEntries(entries),
    };
  });
  const groups = stages.map((stage) => groupIdOf(settings.prefix, stage));
  const transactionalIds = stages.map((stage) => transactionalIdOf(settings.prefix, stage, ''));
  const acls = [
    ...topics.map(({ name }) => name).map(allow('topic', 'literal', 'Read', 'Write', 'DescribeConfigs')),
    ...groups.map(allow('group', 'literal', 'Read')),
    ...transactionalIds.map(allow('transactional-id', 'prefixed', 'Write')),
  ];
  return { topics, acls };
}
