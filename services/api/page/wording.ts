import type { NewsTopic, Quote } from './shapes.ts';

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
  if (milliseconds < MINUTE) return `+${Math.ceil(milliseconds / 1000)} s`;
  const hasMinutes = milliseconds > HOUR && milliseconds < 10 * HOUR && milliseconds % HOUR >= MINUTE;
  return `+${duration(milliseconds)}${hasMinutes ? ` ${duration(milliseconds % HOUR)}` : ''}`;
}

const yearOf = (date: Date) => (date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric');

/** In the reader's time zone, with the year unless it is this one. */
export function dateAndTime(time: string | number): string {
  const date = new Date(time);
  return date.toLocaleString('en-GB', { ...DAY_PARTS, year: yearOf(date), ...CLOCK_PARTS });
}

/** How long ago, for as long as that is easier to read than a date. */
export function ago(time: string, now: number): string {
  const age = now - Date.parse(time);
  if (Math.abs(age) < MINUTE) return 'just now';
  return age > 0 && age < 2 * DAY ? `${duration(age)} ago` : dateAndTime(time);
}

export const clockTime = (time: string) => new Date(time).toLocaleTimeString('en-GB', CLOCK_PARTS);

/** A calendar date, which has no time zone. */
export const dayName = (date: string) => dayOfTime(`${date}T12:00`);

export function dayOfTime(time: string): string {
  const date = new Date(time);
  return date.toLocaleDateString('en-GB', { ...DAY_PARTS, year: yearOf(date) });
}

export const TOPICS: Record<NewsTopic, string> = {
  conflict: 'Conflict',
  crime: 'Crime and law',
  culture: 'Culture',
  disaster: 'Disasters',
  economy: 'Economy',
  environment: 'Environment',
  health: 'Health',
  lifestyle: 'Lifestyle',
  politics: 'Politics',
  science: 'Science and technology',
  society: 'Society',
  sport: 'Sport',
  weather: 'Weather',
};

export const topicName = (topic: string) =>
  Object.hasOwn(TOPICS, topic) ? TOPICS[topic as NewsTopic] : topic;

/** Where there is room for one text alone. */
export function titleFor(quote: Quote | undefined, reader: string): string {
  const translation = quote?.translations?.[reader];
  return translation ? `${translation} (machine translation)` : (quote?.text ?? '');
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? '' : '.');
}
