import { type AlertEvent, toTime } from '../../libs/events/index.ts';

/** News that is older than this when it is passed on is late. */
export const LATE_AFTER = 3_600_000;

/** The same alert, saying that it is late and when its news was new. */
export function asLate(event: AlertEvent, newsTime: number): AlertEvent {
  if (event.data.late) return event;
  const when = toTime(newsTime).slice(0, 'yyyy-mm-ddThh:mm'.length).replace('T', ' ');
  const reason = `${event.data.reason} This alert is late: the news is from ${when} UTC.`;
  return { ...event, data: { ...event.data, reason, late: true } };
}

/** An alert as it is to be sent now, which may be long after it fired. */
export function asOf(event: AlertEvent, now: number): AlertEvent {
  const fired = Date.parse(event.time);
  return now - fired > LATE_AFTER ? asLate(event, fired) : event;
}
