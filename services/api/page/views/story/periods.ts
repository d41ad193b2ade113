const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** More bars would be too thin to tell apart on a phone. */
const MOST_PERIODS = 36;

const LENGTHS: [length: number, name: string][] = [
  [MINUTE, 'a minute'],
  [5 * MINUTE, '5 minutes'],
  [15 * MINUTE, '15 minutes'],
  [30 * MINUTE, 'half an hour'],
  [HOUR, 'an hour'],
  [2 * HOUR, '2 hours'],
  [3 * HOUR, '3 hours'],
  [6 * HOUR, '6 hours'],
  [12 * HOUR, '12 hours'],
  [DAY, 'a day'],
  [7 * DAY, 'a week'],
];

/** Equal periods that cover a span, and begin at round times of the reader's clock. */
export function periodsOver(first: number, last: number) {
  const days = Math.ceil((last - first) / (MOST_PERIODS - 2) / DAY);
  const [length, name] = LENGTHS.find(([each]) => last - first <= each * (MOST_PERIODS - 2)) ?? [
    days * DAY,
    `${days} days`,
  ];
  const round = Math.min(length, DAY);
  const behind = new Date(first).getTimezoneOffset() * MINUTE;
  const start = Math.floor((first - behind) / round) * round + behind;
  const indexOf = (time: number) => Math.floor((time - start) / length);
  return {
    name,
    indexOf,
    starts: Array.from({ length: indexOf(last) + 1 }, (_, index) => start + index * length),
  };
}
