export { countryName, languageName, languageNames } from '../../../libs/news/view/index.ts';
export { counted, numeral } from '../../../libs/platform/display/index.ts';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

const DAY_PARTS = { day: 'numeric', month: 'short' } as const;
const CLOCK_PARTS = { hour: '2-digit', minute: '2-digit' } as const;

export function duration(milliseconds: number): string {
  if (milliseconds < HOUR) return `${Math.floor(milliseconds / MINUTE)} min`;
  if (milliseconds < 2 * DAY) return `${Math.floor(milliseconds / HOUR)} h`;
  return `${Math.floor(milliseconds / DAY)} days`;
}

/** How long after the first report. */
export function delay(milliseconds: number): string {
  if (milliseconds === 0) return 'first';
  return milliseconds < MINUTE ? `+${Math.ceil(milliseconds / 1000)} s` : `+${duration(milliseconds)}`;
}

/** In the reader's time zone, with the year unless it is this one. */
export function dateAndTime(time: string | number): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleString('en-GB', { ...DAY_PARTS, year, ...CLOCK_PARTS });
}

/** How long ago, for as long as that is easier to read than a date. */
export function ago(time: string, now: number): string {
  const age = now - Date.parse(time);
  if (Math.abs(age) < MINUTE) return 'just now';
  return age > 0 && age < 2 * DAY ? `${duration(age)} ago` : dateAndTime(time);
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? '' : '.');
}
