import type { AlertEvent, DeadLetter, StoryEvent } from '../../../libs/events/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { isolate, renderQuote } from './quote.ts';
import { renderBrief } from './story.ts';
import { bold, dim, green, red, yellow } from './style.ts';

const INDENT = ' '.repeat('00:00:00 '.length);

const clockOf = (time: string) => dim(new Date(time).toTimeString().slice(0, 8));

function changeIn({ type, data: { changes, mergedInto = '', splitFrom } }: StoryEvent): string {
  if (type === 'crosswire.story.created')
    return splitFrom ? `split from ${forTerminal(splitFrom)}:` : green('new    ');
  if (type === 'crosswire.story.merged') return `merged into ${forTerminal(mergedInto)}:`;
  if (type === 'crosswire.story.closed') return 'closed ';
  return changes.articlesAdded.length > 0 ? `+${changes.articlesAdded.length}`.padEnd(7) : 'revised';
}

export function renderRevision(event: StoryEvent, reader: string): string {
  return `${clockOf(event.time)} ${changeIn(event)} ${renderBrief(event.data, reader)}`;
}

export function renderAlert({ time, data: alert }: AlertEvent, reader: string): string {
  const rule = `${forTerminal(alert.rule)}${alert.backfill ? ' (backfill, not sent)' : ''}`;
  const note = alert.demo ? ' Fictional, so not sent.' : '';
  return [
    `${clockOf(time)} ${yellow(bold('ALERT'))}   ${rule}: ${bold(renderQuote(alert.quote, reader))}`,
    `${INDENT}        ${isolate(alert.reason)}${note} ${dim(forTerminal(alert.link))}`,
  ].join('\n');
}

export function renderDeadLetter({ time, stage, cause, origin, value }: DeadLetter): string {
  const where = `${origin.topic}/${origin.partition}/${origin.offset}`;
  const heading = `${clockOf(time)} ${red(forTerminal(`${stage} could not handle ${where}`))}: ${forTerminal(cause)}`;
  return value === null ? heading : `${heading}\n${INDENT}${dim(isolate(value.slice(0, 200)))}`;
}
