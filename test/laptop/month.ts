import { shippedParameters } from '../../libs/news/parameters/index.ts';
import { seededRandom } from '../../libs/news/stories/index.ts';
import { closeness, type Direction, projectorOf } from '../../libs/vectors/projection/index.ts';
import { vectorOf } from '../support/stand-in-encoder.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const START = Date.UTC(2025, 2, 1, 8);
const END = START + 30 * DAY;
export const OUTLETS = ['Courier', 'Herald', 'Gazette', 'Beacon', 'Ledger'];
const STORIES = 60;
/** In a headline. With few, one that the clusterer confuses with another by its hash can join two stories. */
const NAMES = 10;
/** The stand-in's vectors are random, and two that lie closer than this by chance may pass for one story. */
const NEAREST = 0.2;

/** How a network's sign-in page answers in place of a feed or a destination. */
export const PORTALS = ['page', 'found', 'moved', 'moved within the site', 'gone', 'sign in'] as const;
export type Network = 'up' | 'down' | (typeof PORTALS)[number];

/** At rest; in the commit of that number from now; or once the destination has an alert, and before its answer. */
export type Kill = 'at rest' | number | 'in a delivery';

/** A moment at which the laptop is awake. */
export interface Moment {
  time: number;
  /** Whether it slept since the moment before. */
  hasSlept: boolean;
  network: Network;
  /** How far its clock is ahead. */
  clockError: number;
  kill?: Kill;
}

export interface Report {
  /** The made-up place that only this report's story is about. */
  story: string;
  outlet: string;
  time: number;
  title: string;
  link: string;
}

function dice(seed: number) {
  const random = seededRandom(seed);
  const between = (least: number, most: number) => Math.round(least + random() * (most - least));
  const shuffled = <T>(items: readonly T[]) =>
    items
      .map((item) => ({ item, place: random() }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  return { random, between, shuffled, pick: <T>(items: readonly T[]) => shuffled(items)[0]! };
}

/** Stories that share no name, each reported by one to five outlets in their own words, within half a day. */
export function newsOf(seed: number, month: Moment[]): Report[] {
  const { between, shuffled, pick } = dice(seed);
  const letters = (count: number) =>
    Array.from({ length: count }, () => pick([...'bdfgklmnprstvz']) + pick([...'aeiou']));
  const name = () =>
    letters(5)
      .join('')
      .replace(/^./, (letter) => letter.toUpperCase());
  // Some come at any time, and one just as each trouble begins or ends.
  const turns = month.filter(({ network, clockError }, index) => {
    const before = month[index - 1];
    return before && (before.network !== network || before.clockError !== clockError);
  });
  const plans = [
    ...Array.from({ length: STORIES }, () => ({
      began: between(START + HOUR, END - DAY),
      spread: pick([HOUR, 3 * HOUR, 12 * HOUR]),
      outlets: pick([1, 2, 3, 3, 4, 5]),
    })),
    ...turns.map(({ time }) => ({ began: time - MINUTE, spread: 10 * MINUTE, outlets: 3 })),
  ];
  const project = projectorOf(shippedParameters().stories.projection);
  const taken: { began: number; gist: Direction }[] = [];
  function distinctNames(began: number): string[] {
    const names = Array.from({ length: NAMES }, name);
    const gist = project(vectorOf(names.join(' ')), 'en')!;
    const rivals = taken.filter((other) => Math.abs(other.began - began) < 5 * DAY);
    if (rivals.some((other) => closeness(gist, other.gist) > NEAREST)) return distinctNames(began);
    taken.push({ began, gist });
    return names;
  }
  const reports = plans.flatMap(({ began, spread, outlets }) => {
    const names = distinctNames(began);
    return shuffled(OUTLETS)
      .slice(0, outlets)
      .map((outlet) => ({
        story: names[0]!,
        outlet,
        time: Math.round((began + between(0, spread)) / 1000) * 1000,
        title: shuffled(names).join(' '),
        link: `https://${outlet.toLowerCase()}.example/${names[0]}`,
      }));
  });
  return reports.sort((a, b) => a.time - b.time);
}

/** The month's waking moments. Every kind of trouble comes in each month, at seeded times, and troubles overlap. */
export function monthOf(seed: number): Moment[] {
  const { random, between, shuffled, pick } = dice(~seed);
  const spells = <T>(kinds: T[], least: number, most: number) =>
    kinds.map((kind) => {
      // By day, when the laptop is likely to be awake.
      const from = START + between(1, 27) * DAY + between(0, 8 * HOUR);
      return { kind, from, to: from + between(least, most) };
    });
  const during = <T>(all: { kind: T; from: number; to: number }[], time: number) =>
    all.find(({ from, to }) => from <= time && time < to)?.kind;

  const away = spells([true], 3.5 * DAY, 4.5 * DAY);
  const networks = [
    ...spells<Network>([...PORTALS, 'down', 'down', 'down'], HOUR, 8 * HOUR),
    ...spells<Network>(['down'], 3.2 * DAY, 4 * DAY),
  ];
  const errors = [365 * DAY, -365 * DAY, 3 * DAY, -3 * DAY, 5 * HOUR, -5 * HOUR];
  const clocks = spells(shuffled(errors), HOUR, 30 * HOUR);

  const moments: Moment[] = [];
  for (let time = START, hasSlept = false; time < END; ) {
    const kill =
      random() < 0.08 ? pick<Kill>(['at rest', between(1, 4), between(5, 12), 'in a delivery']) : undefined;
    const [network = 'up', clockError = 0] = [during(networks, time), during(clocks, time)];
    moments.push({ time, hasSlept, network, clockError, kill });
    const isAsleep = () => (time - START) % DAY > 10 * HOUR || during(away, time);
    hasSlept = random() < 0.05;
    time += hasSlept ? between(HOUR, 4 * HOUR) : between(2 * MINUTE, 70 * MINUTE);
    for (; isAsleep(); hasSlept = true) time += 30 * MINUTE;
  }
  // It ends with a few calm hours, in which all that is owed can be made good.
  const last = moments.at(-1)!.time;
  for (const hours of [1, 2, 3])
    moments.push({ time: last + hours * HOUR, hasSlept: false, network: 'up', clockError: 0 });
  return moments;
}
