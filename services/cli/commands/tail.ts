import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Topic } from '../../../libs/events/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { nearest } from '../../../libs/platform/typos/index.ts';
import { action } from '../action.ts';
import type { Session } from '../session.ts';

const CHECK_INTERVAL = 200;

async function topicNamed(name: string, prefix: string): Promise<Topic> {
  const { topics } = await import('../../../libs/events/index.ts');
  const all: Topic[] = Object.values(topics);
  const topic = all.find((candidate) => [candidate.name, prefix + candidate.name].includes(name));
  if (topic === topics.access)
    throw new UsageError('the topic access holds the token, which only `crosswire token` prints');
  if (topic) return topic;
  const names = all.map((candidate) => candidate.name);
  throw new UsageError(
    `no topic is named ${name}; did you mean ${nearest(name, names)}? There are: ${names.join(', ')}`,
  );
}

async function tail(
  session: Session,
  name: string,
  { fromStart, follow }: { fromStart?: true; follow: boolean },
) {
  const topic = await topicNamed(name, session.settings.prefix);
  const { renderRecord } = await import('../render/record.ts');
  const { withoutSecrets } = await import('../render/secrets.ts');
  const isEarly = session.lacksFolder;
  if (isEarly) {
    session.telemetry.log.warn(
      `there is no store at ${session.dataFolder}${follow ? '; waiting for one' : ''}`,
    );
    if (!follow) return;
    while (session.lacksFolder && !session.signal.aborted) await sleep(CHECK_INTERVAL);
    if (session.signal.aborted) return;
  }
  const runtime = await session.openRuntime();
  // To start at the end and not follow would print nothing. In a store that was waited for, all is new.
  const after = fromStart || !follow || isEarly ? undefined : await runtime.end(topic);
  for await (const record of runtime.read(topic, { after, follow, signal: session.signal })) {
    if (record.value === null) continue;
    const shown = withoutSecrets(topic, record);
    await session.print(shown.value, () => renderRecord(topic, shown, session.reader));
  }
}

export function register(program: Command): void {
  program
    .command('tail')
    .description("print a topic's events; works beside a running monitor")
    .argument('<topic>', 'summaries, alerts, dead-letters, or any other topic')
    .option('--from-start', 'begin with the oldest event that is kept, not with the next')
    .option('--no-follow', 'print what is there, and exit')
    .action(action(tail));
}
