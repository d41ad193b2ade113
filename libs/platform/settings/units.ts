import { z } from 'zod';

const DURATION_UNITS: [milliseconds: number, ...names: string[]][] = [
  [86_400_000, 'd', 'day', 'days'],
  [3_600_000, 'h', 'hr', 'hour', 'hours'],
  [60_000, 'min', 'm', 'mins', 'minute', 'minutes'],
  [1000, 's', 'sec', 'secs', 'second', 'seconds'],
  [1, 'ms'],
];

const SIZE_UNITS: [bytes: number, ...names: string[]][] = [
  [1e9, 'GB'],
  [1e6, 'MB'],
  [1e3, 'kB'],
  [1, 'B', 'bytes', ''],
  [2 ** 30, 'GiB'],
  [2 ** 20, 'MiB'],
  [2 ** 10, 'KiB'],
];

type Units = typeof DURATION_UNITS;

function quantity(units: Units, expected: string) {
  const error = (input: unknown) => `expected ${expected}, not ${JSON.stringify(input)}`;
  return z
    .union([z.string(), z.number()], { error: (issue) => error(issue.input) })
    .transform((input, context) => {
      const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([a-z]*)$/.exec(String(input).trim().toLowerCase()) ?? [];
      const size = units.find(([, ...names]) => names.some((name) => name.toLowerCase() === unit))?.[0];
      if (amount === '0') return 0;
      if (size !== undefined) return Math.round(Number(amount) * size);
      context.issues.push({ code: 'custom', input, message: error(input) });
      return z.NEVER;
    });
}

/** A length of time such as `90s` or `5m`, read as milliseconds. Give it a default with `.prefault('5m')`. */
export const duration = quantity(DURATION_UNITS, 'a length of time with its unit, such as 30s, 5m, 2h or 7d');

/** The same, where none at all would make no sense. */
export const positiveDuration = duration.refine(
  (milliseconds) => milliseconds > 0,
  'expected more than no time',
);

/** A size such as `20MB`, read as bytes. */
export const byteSize = quantity(SIZE_UNITS, 'a size such as 500kB or 20MB');

function format(amount: number, units: Units): string {
  const [size, name] = units.find(([unit]) => amount >= unit) ?? units.find(([unit]) => unit === 1) ?? [1];
  const scaled = amount / size;
  return `${scaled < 10 ? Number(scaled.toFixed(1)) : Math.round(scaled)} ${name}`;
}

/** As `duration` reads it back, with nothing rounded. */
export function exactDuration(milliseconds: number): string {
  const [size, name] = DURATION_UNITS.find(([unit]) => milliseconds % unit === 0) ?? [1, 'ms'];
  return `${milliseconds / size}${name}`;
}

export const formatDuration = (milliseconds: number): string => format(milliseconds, DURATION_UNITS);
export const formatBytes = (count: number): string => format(count, SIZE_UNITS);
