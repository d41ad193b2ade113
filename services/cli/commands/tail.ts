import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AlertEvent,
  type DeadLetter,
  type StoryEvent,
  type Topic,
  topics,
} from '../../../libs/events/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { forTerminal, jsonForTerminal } from '../../../libs/platform/telemetry/index.ts';
import { nearest } from '../../../libs/platform/typos/index.ts';
import { renderAlert, renderDeadLetter, renderRevision } from '../render/event.ts';
import { withoutSecrets } from '../render/secrets.ts';
import { dim } from '../render/style.ts';
import type { Session } from '../session.ts';
import { translated } from '../translation.ts';

const CHECK_INTERVAL = 200;

function topicNamed(name: string, prefix: string): Topic {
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

export async function tail(
  session: Session,
  name: string,
  { fromStart, follow, query }: { fromStart?: true; follow: boolean; query?: string },
) {
  const topic = topicNamed(name, session.settings.prefix);
  if (query !== undefined && topic !== topics.summaries)
    throw new UsageError('--query is for the topic summaries');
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
  const isWanted =
    query === undefined
      ? undefined
      : await (await import('../revision-filter.ts')).revisionFilter(session, runtime, query);
  for await (const record of runtime.read(topic, { after, follow, signal: session.signal })) {
    if (record.value === null || isWanted?.(record.value as StoryEvent) === false) continue;
    const shown = withoutSecrets(topic, record);
    const value =
      topic === topics.alerts ? await translatedAlert(session, shown.value as AlertEvent) : shown.value;
    await session.print(shown.value, () => renderRecord(topic, { ...shown, value }, session.reader));
  }
}

/** An alert is made once, mostly before its title has a translation. A story gets one in its next revision. */
async function translatedAlert(session: Session, event: AlertEvent): Promise<AlertEvent> {
  const { quote } = await translated(session, { quote: event.data.quote });
  return { ...event, data: { ...event.data, quote } };
}

/** A topic's record for a person. Those of internal topics are shown as they are. */
function renderRecord(
  topic: Topic,
  { key, value }: { key: string | null; value: unknown },
  reader: string,
): string {
  if (topic === topics.alerts) return renderAlert(value as AlertEvent, reader);
  if (topic === topics.deadLetters) return renderDeadLetter(value as DeadLetter);
  if (topic === topics.summaries) {
    const event = value as StoryEvent;
    return `${renderRevision(event, reader)} ${dim(forTerminal(event.id))}`;
  }
  return `${dim(forTerminal(key ?? '-'))} ${jsonForTerminal(value)}`;
}
