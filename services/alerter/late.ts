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

/** A backlog comes in spurts, a feed or a batch of pages at a time. */
const QUIET = 20_000;
/** Some feeds are always late, so a quiet may never come. */
const LONGEST = 600_000;

/** Tells whether news that came while the monitor was away is still coming in. */
export class CatchUp {
  #spell: { began: number; latest: number } | undefined;

  /** Something late has come. */
  note(now: number): void {
    this.#spell = { began: this.#spell && this.#lasts(now) ? this.#spell.began : now, latest: now };
  }

  /** To be asked at every tick: the end of a spell is told once, though the next may begin at once. */
  isUnderWay(now: number): boolean {
    if (!this.#lasts(now) || now - (this.#spell?.began ?? now) >= LONGEST) this.#spell = undefined;
    return this.#spell !== undefined;
  }

  #lasts(now: number): boolean {
    return this.#spell !== undefined && Math.abs(now - this.#spell.latest) < QUIET;
  }
}
