/** A day in the address has its time zone with it, so that a link gives the same list everywhere. */

export const [FIRST_DAY, LAST_DAY] = ['1900-01-01', '9999-12-31'];

const EDGES = { since: 'T00:00:00', until: 'T23:59:59.999' };
const MOMENT = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d:\d\d(?:\.\d{1,3})?(Z|[+-]\d\d:\d\d))?$/;

export type Edge = keyof typeof EDGES;

const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, '0');

/** The first or the last moment of a day, in this browser's time zone. */
export function edgeOf(day: string, edge: Edge): string {
  const ahead = -new Date(day + EDGES[edge]).getTimezoneOffset();
  const minutes = Math.abs(ahead);
  return `${day}${EDGES[edge]}${ahead < 0 ? '-' : '+'}${twoDigits(minutes / 60)}:${twoDigits(minutes % 60)}`;
}

/** Whether the API takes it for a date or a time. */
export function isMoment(text: string): boolean {
  const [, day] = MOMENT.exec(text) ?? [];
  return day !== undefined && new Date(day).toJSON()?.startsWith(day) && !Number.isNaN(Date.parse(text));
}

/** The day of a moment, and its time zone unless that is this browser's. A bare date is a day in UTC. */
export function dayOf(moment: string, edge: Edge): { day: string; zone?: string | undefined } {
  const [, day = '', offset = 'Z'] = (isMoment(moment) && MOMENT.exec(moment)) || [];
  const zone = offset === 'Z' ? '+00:00' : offset;
  const isOwn = !day || edgeOf(day, edge).endsWith(zone);
  return { day, zone: isOwn ? undefined : `UTC${zone.replace('+00:00', '')}` };
}
