import type { Article } from '../../../libs/events/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import { formatDuration } from '../../../libs/platform/settings/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { type FeedEntry, type FeedRow, shownAddress } from '../../../libs/sources/feed-list/index.ts';
import { bold, dim, green, red, yellow } from './style.ts';

const STATE_STYLES = { ok: green, waiting: dim, failing: yellow, gone: red };
const STATE_WIDTH = 9;
const TEASER_LENGTH = 200;
/** A poll this late has no monitor to make it. */
const OVERDUE = 5 * 60_000;

export function renderFeed(row: FeedRow, now: number): string {
  const facts = [
    row.publisher !== row.name && row.publisher,
    row.country,
    row.lang,
    ...(row.tags ?? []),
  ].filter(Boolean);
  const about = facts.length > 0 ? dim(` (${forTerminal(facts.join(', '))})`) : '';
  const address = shownAddress(row.url) + (row.movedTo ? `, now read from ${row.movedTo}` : '');
  const details = [dim(forTerminal(address)), healthOf(row, now)];
  if (row.error)
    details.push(forTerminal(row.error) + (row.failures > 1 ? `; ${row.failures} polls in a row` : ''));
  const head = `${STATE_STYLES[row.state](row.state.padEnd(STATE_WIDTH))}${bold(forTerminal(row.name))}${about}`;
  return [head, ...details].join(`\n${' '.repeat(STATE_WIDTH)}`);
}

function healthOf({ state, lastSuccess, lastNewItem, itemsPerDay, nextPoll }: FeedRow, now: number): string {
  if (state === 'waiting') return 'not polled yet';
  const span = (time: string) => formatDuration(Math.max(1000, Math.abs(now - Date.parse(time))));
  const parts = [lastSuccess ? `last success ${span(lastSuccess)} ago` : 'never read'];
  if (lastSuccess) parts.push(lastNewItem ? `last new item ${span(lastNewItem)} ago` : 'no item yet');
  if (itemsPerDay !== undefined) parts.push(rateOf(itemsPerDay));
  if (!nextPoll) parts.push('polled again at the next start');
  else if (Date.parse(nextPoll) > now) parts.push(`next poll in ${span(nextPoll)}`);
  else if (now - Date.parse(nextPoll) > OVERDUE)
    parts.push(`poll overdue by ${span(nextPoll)}; is the monitor running?`);
  return parts.join(', ');
}

function rateOf(perDay: number): string {
  if (perDay >= 1) return `${counted(Math.round(perDay), 'item')} a day`;
  return perDay * 7 >= 1 ? `${counted(Math.round(perDay * 7), 'item')} a week` : 'less than an item a week';
}

export function renderFeedTotals(rows: readonly FeedRow[]): string {
  if (rows.length === 0) return 'No feed is followed. `crosswire feeds add URL` adds one.';
  const counts = Object.keys(STATE_STYLES).flatMap((state) => {
    const count = rows.filter((row) => row.state === state).length;
    return count > 0 ? `${count} ${state}` : [];
  });
  return `${counted(rows.length, 'feed')}: ${counts.join(', ')}.`;
}

export function renderChange(change: string, { url, name }: FeedEntry): string {
  return forTerminal(`${change} ${shownAddress(url)}${name ? ` (${name})` : ''}`);
}

export type Inspected = Article & { skipped?: string };

/** With `whole`, all of the text; else its beginning. */
export function renderInspected(item: Inspected, { whole }: { whole: boolean }): string {
  const { title = '(no title)', text = '', published, lang, source, url, skipped } = item;
  const teaser = text.length > TEASER_LENGTH ? `${text.slice(0, TEASER_LENGTH).toWellFormed()}…` : text;
  const lines = [
    dim(forTerminal([published ?? 'no date', lang, source, url].filter(Boolean).join('  '))),
    ...(skipped ? [yellow(`skipped: ${forTerminal(skipped)}`)] : []),
    ...(whole ? text.split('\n') : [teaser]).filter(Boolean).map(forTerminal),
  ];
  return [`\n${bold(forTerminal(title))}`, ...lines].join('\n  ');
}
