import { topics as allTopics } from '../../../libs/events/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { type AclNeed, createKafkaTopics, needsOf, type TopicNeed } from '../../../libs/stream/index.ts';
import { createStages } from '../../monitor/index.ts';
import { SERVICES } from '../../monitor/services.ts';
import { bold, dim } from '../render/style.ts';
import type { Session } from '../session.ts';

export async function showTopics(session: Session, { create }: { create?: true }): Promise<void> {
  if (create && !session.isOnKafka) throw new UsageError('--create needs --brokers');
  const topics = Object.values(allTopics);
  const { telemetry, ending } = session;
  const settings = { ...session.settings, publicUrl: '' };
  const stages = await createStages(SERVICES, {
    resources: session,
    settings,
    encoder: () => undefined,
    mode: 'replay',
  });
  const needs = needsOf(settings, topics, stages);

  if (create) {
    const { partitions } = await createKafkaTopics({ settings, topics, telemetry, ending }, stages);
    const ready = { topics: needs.topics.length, partitions };
    const text = `${ready.topics} topics are in order; a stage that scales has ${counted(partitions, 'task')}.`;
    await session.print(ready, () => text);
    return;
  }
  for (const topic of needs.topics)
    await session.print({ type: 'topic', ...topic }, () => renderTopic(topic));
  await session.printText(ACL_HEADING);
  for (const acl of needs.acls) await session.print({ type: 'acl', ...acl }, () => renderAcl(acl));
}

function renderTopic({ name, description, partitions, replicas, config }: TopicNeed): string {
  const settings = Object.entries(config).map(([key, value]) => `${key}=${value}`);
  return [
    `${bold(name)}  ${counted(partitions, 'partition')}, ${counted(replicas, 'replica')}`,
    `  ${description}`,
    `  ${dim(settings.join(' '))}`,
  ].join('\n');
}

/** As the arguments of kafka-acls.sh. */
function renderAcl({ resource, name, pattern, operations }: AclNeed): string {
  return [
    `--${resource} ${name}`,
    ...(pattern === 'literal' ? [] : [`--resource-pattern-type ${pattern}`]),
    ...operations.map((operation) => `--operation ${operation}`),
  ].join(' ');
}

const ACL_HEADING = `
${bold('ACLs')}, each for: kafka-acls.sh --bootstrap-server BROKER --add --allow-principal User:NAME ...`;
