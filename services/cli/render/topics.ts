import type { AclNeed, TopicNeed } from '../../../libs/stream/index.ts';
import { bold, counted, dim } from './style.ts';

export function renderTopic({ name, description, partitions, replicas, config }: TopicNeed): string {
  const settings = Object.entries(config).map(([key, value]) => `${key}=${value}`);
  return [
    `${bold(name)}  ${counted(partitions, 'partition')}, ${counted(replicas, 'replica')}`,
    `  ${description}`,
    `  ${dim(settings.join(' '))}`,
  ].join('\n');
}

/** As the arguments of kafka-acls.sh. */
export function renderAcl({ resource, name, pattern, operations }: AclNeed): string {
  return [
    `--${resource} ${name}`,
    ...(pattern === 'literal' ? [] : [`--resource-pattern-type ${pattern}`]),
    ...operations.map((operation) => `--operation ${operation}`),
  ].join(' ');
}

export const ACL_HEADING = `
${bold('ACLs')}, each for: kafka-acls.sh --bootstrap-server BROKER --add --allow-principal User:NAME ...`;
