import { type Alert, type AlertEvent, fingerprint, type Quote } from '../../../libs/events/index.ts';
import { groupsOf } from '../../../libs/platform/collections/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import { shortened } from '../alert.ts';
import { LATE_AFTER } from '../late.ts';

/** With the longest lines, still within what Slack takes as one message. */
export const MOST_LISTED = 50;
const LONGEST_LISTED_TEXT = 200;
const MOST_LISTED_QUOTES = 2;
/** A story may match hundreds of watches. */
const MOST_RULES = 10;

/** A story in a notice, with all the alerts that fired for it. */
export interface Line extends Pick<Alert, 'storyId' | 'link' | 'publishers' | 'quote'> {
  /** Without what only repeats the title. */
  summary: Quote[];
  /** Of the first few alerts. */
  why: Pick<Alert, 'rule' | 'reason'>[];
  alerts: number;
}

/** What a person is told in one message: one story, or a digest of several. */
export interface Notice {
  /** The same at every attempt. */
  id: string;
  /** Those with the most publishers first. */
  listed: Line[];
  /** Of all its alerts, listed or not. */
  count: number;
  /** The time after which all of them are late. */
  lateFrom: number;
}

export function noticeOf({ id, time, data: alert }: AlertEvent): Notice {
  const { storyId, link, publishers, quote, rule, reason } = alert;
  const summary = (alert.summary ?? []).filter(({ text }) => text !== quote.text);
  const line = { storyId, link, publishers, quote, summary, why: [{ rule, reason }], alerts: 1 };
  return { id, listed: [line], count: 1, lateFrom: alert.late ? 0 : Date.parse(time) + LATE_AFTER };
}

/** The notices, oldest first, as one. A story is shown as the latest of them has it. */
export function joinNotices(notices: readonly Notice[]): Notice {
  const lines = groupsOf(
    notices.flatMap(({ listed }) => listed),
    ({ storyId }) => storyId,
  ).map((same) => ({
    ...(same.at(-1) as Line),
    why: same.flatMap(({ why }) => why).slice(0, MOST_RULES),
    alerts: same.reduce((sum, { alerts }) => sum + alerts, 0),
  }));
  lines.sort((a, b) => b.publishers - a.publishers);
  return {
    id: fingerprint(...notices.map(({ id }) => id)),
    listed: lines.length > 1 ? lines.slice(0, MOST_LISTED).map(brief) : lines,
    count: notices.reduce((sum, { count }) => sum + count, 0),
    lateFrom: Math.max(...notices.map(({ lateFrom }) => lateFrom)),
  };
}

function brief(line: Line): Line {
  const cut = (quote: Quote) => shortened(quote, LONGEST_LISTED_TEXT);
  return { ...line, quote: cut(line.quote), summary: line.summary.slice(0, MOST_LISTED_QUOTES).map(cut) };
}

/** What stands above its stories. One story in good time needs nothing, and a lone alert says itself that it is late. */
export function preamble({ listed, count, lateFrom }: Notice, now: number): string | undefined {
  if (count > 1 && now > lateFrom) return `${count} alerts are late: their news is over an hour old.`;
  return listed.length > 1 ? `${listed.length} stories alerted within a short time.` : undefined;
}

/** How many of its alerts found no room. Only late ones can. */
export function unlisted({ listed, count }: Notice): number {
  return listed.reduce((left, { alerts }) => left - alerts, count);
}

/** The rules that fired for the story, by name. */
export function rulesOf({ why, alerts }: Line): string {
  const names = [...new Set(why.map(({ rule }) => rule))].join(', ');
  return alerts > why.length ? `${names} and ${alerts - why.length} more` : names;
}

/** Each reason once; where there are several, after the rules that give it. */
export function reasonsOf({ why }: Line): string[] {
  const groups = groupsOf(why, ({ reason }) => reason);
  if (groups.length === 1) return groups.map(([{ reason }]) => reason);
  return groups.map((same) => `${same.map(({ rule }) => rule).join(', ')}: ${same[0].reason}`);
}

/** A quote for a person: the original, after its machine translation if there is one. */
export function headline({ quote }: { quote: Pick<Quote, 'text' | 'translations'> }): string {
  const [translation] = Object.values(quote.translations ?? {});
  const original = forDisplay(quote.text);
  return translation ? `${forDisplay(translation)} (machine translation of: ${original})` : original;
}

/** The lines of a summary, each with its outlet. */
export function summaryLines(summary: readonly Quote[]): string[] {
  return summary.map(
    (quote) => `${headline({ quote })}${quote.source ? ` (${forDisplay(quote.source)})` : ''}`,
  );
}
