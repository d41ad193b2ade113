import {
  type AlertEvent,
  type DeadLetter,
  type StoryEvent,
  type Topic,
  topics,
} from '../../../libs/events/index.ts';
import { forTerminal, jsonForTerminal } from '../../../libs/platform/telemetry/index.ts';
import { renderAlert, renderDeadLetter, renderRevision } from './event.ts';
import { dim } from './style.ts';

/** A topic's record for a person. Those of internal topics are shown as they are. */
export function renderRecord(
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
