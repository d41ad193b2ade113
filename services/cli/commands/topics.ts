import type { Command } from 'commander';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { SERVICES } from '../../monitor/services.ts';
import { action } from '../action.ts';
import { counted } from '../render/style.ts';
import { ACL_HEADING, renderAcl, renderTopic } from '../render/topics.ts';
import type { Session } from '../session.ts';

async function showTopics(session: Session, { create }: { create?: true }): Promise<void> {
  if (create && !session.isOnKafka) throw new UsageError('--create needs --brokers');
  const { createKafkaTopics, needsOf } = await import('../../../libs/stream/index.ts');
  const { createStages } = await import('../../monitor/index.ts');
  const topics = Object.values((await import('../../../libs/events/index.ts')).topics);
  const { telemetry, ending } = session;
  const settings = { ...session.settings, publicUrl: '' };
  const stages = await createStages(SERVICES, {
    session,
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

export function register(program: Command): void {
  program
    .command('topics')
    .description('print the topics and ACLs that a locked-down Kafka cluster must provide; needs no broker')
    .option('--create', 'instead, create the missing topics on --brokers, and check those that are there')
    .action(action(showTopics));
}
