import { toTime } from '../../../libs/events/index.ts';

const [MINUTE, DAY] = [60_000, 86_400_000];

/** The dates of so many days, of which the last holds `time`; when each starts, and when the day after does. */
export function daysUpTo(
  time: number,
  count: number,
  timeZone: string,
): { dates: string[]; starts: number[] } {
  const zone = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  function offsetAt(moment: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(zone.format(moment)) ?? [];
    return (sign === '-' ? -MINUTE : MINUTE) * (60 * Number(hours) + Number(minutes));
  }
  const last = Math.floor((time + offsetAt(time)) / DAY);
  const midnights = Array.from({ length: count + 1 }, (_, at) => (last - count + 1 + at) * DAY);
  return {
    dates: midnights.slice(0, -1).map((midnight) => toTime(midnight).slice(0, 10)),
    starts: midnights.map((midnight) => midnight - offsetAt(midnight - offsetAt(midnight))),
  };
}
