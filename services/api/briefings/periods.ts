import { Cron } from 'croner';
import { machineZone, type Schedule } from './settings.ts';

/**
 * The first time after this one at which a briefing is due. A time that summer time skips is due at the jump, and
 * one that it repeats counts once.
 */
export function dueAfter({ at, days, timeZone = machineZone() }: Schedule, time: number): number {
  const times = at.map((clock) => {
    const [hour, minute] = clock.split(':').map(Number);
    const cron = new Cron(`${minute} ${hour} * * ${days?.join(',') ?? '*'}`, { timezone: timeZone });
    return cron.nextRun(new Date(time))?.getTime() ?? Number.POSITIVE_INFINITY;
  });
  return Math.min(...times);
}

/** Every schedule is due at least once in this time. */
const LONGEST_PERIOD = 8 * 86_400_000;

/** The last time at which one was due, if that is after `since`. */
export function lastDue(schedule: Schedule, since: number, now: number): number | undefined {
  const first = dueAfter(schedule, Math.max(since, now - LONGEST_PERIOD));
  let last: number | undefined;
  for (let due = first; due <= now; due = dueAfter(schedule, due)) last = due;
  return last;
}
