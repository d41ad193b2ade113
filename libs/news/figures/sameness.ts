import { agree, areOfOneScale } from './difference.ts';
import { areApart, contradict, type Likeness, overlap, type Stated, type Value } from './values.ts';

/**
 * What speaks for two values being of one quantity in one event, and what against. They are if the sum is positive.
 * These are round numbers, chosen on labelled stories so that a doubtful pair stays unsaid.
 */
const POINTS = {
  start: -2.5,
  /** Both count the dead, or the injured. */
  fate: 2,
  /** A toll in a headline is the event's own, so two such differ even if they are far apart. */
  headlineTolls: 0.75,
  /** Both count soldiers, or drones. */
  thing: 1,
  /** Times the likeness of their likest sentences. */
  likeness: 2,
  /** One sentence, but for the number. */
  sameWords: 3.5,
  /** Times the logarithm of their ratio. */
  ratio: -0.9,
  /** Numbers this close are seldom so by chance. */
  close: 2,
  /** Any story has several small numbers, and several spans of time. */
  small: -2,
  measure: -1,
  /** Times the logarithm of how many articles give the rarer one. What is repeated is the story's own figure. */
  repeated: 1,
  /** For each that a headline gives. */
  headline: 0.25,
  /** Below the lead, a figure may be of any other event. */
  deep: -0.5,
  /** Counts grow. */
  grew: 0.5,
  sameTown: 0.5,
  otherTown: -1.5,
  otherCountry: -1.5,
};
const CLOSE_RATIO = 1.03;
const SMALL = 10;
/** The title and the first two sentences. */
const LEAD = 2;
const SAME_WORDS = 0.9;
/** Tolls grow for weeks. Other figures that are this far apart are of different events, such as aftershocks. */
const SAME_EVENT = 36 * 3_600_000;
/** The sentences of so many figures of each value are compared. */
const SAMPLE = 4;

/** Positive if two values that differ count one thing in one event. `earlier` was reported first. */
export function samenessOf<T extends Stated>(
  earlier: Value<T>,
  later: Value<T>,
  likeness: Likeness<T>,
): number {
  if (!mayDiffer(earlier, later)) return 0;
  const [a, b] = [earlier.figures[0].mention, later.figures[0].mention];
  const [low, high] = [Math.min(a.value, b.value), Math.max(a.value, b.value)];
  const holds: Partial<Record<keyof typeof POINTS, number | boolean>> = {
    start: true,
    fate: earlier.fate !== undefined,
    headlineTolls: earlier.fate !== undefined && earlier.position === 0 && later.position === 0,
    thing: !earlier.fate && earlier.thing !== undefined && earlier.thing === later.thing,
    ratio: Math.log(high / (low || 1)),
    close: high <= low * CLOSE_RATIO,
    small: !earlier.fate && low < SMALL && Number.isInteger(low) && Number.isInteger(high),
    measure: a.kind === 'measure',
    repeated: Math.log(Math.min(earlier.articles.size, later.articles.size)),
    headline: Number(earlier.position === 0) + Number(later.position === 0),
    deep: Math.max(earlier.position, later.position) > LEAD,
    grew: b.value > a.value,
    sameTown: overlap(earlier.towns, later.towns),
    otherTown: areApart(earlier.towns, later.towns),
    otherCountry: areApart(earlier.countries, later.countries),
  };
  let points = 0;
  for (const [name, times] of Object.entries(holds))
    points += POINTS[name as keyof typeof POINTS] * Number(times);

  let best = Number.NEGATIVE_INFINITY;
  for (const one of earlier.figures.slice(-SAMPLE)) {
    for (const other of later.figures.slice(0, SAMPLE)) {
      if (!earlier.fate && Math.abs(one.time - other.time) > SAME_EVENT) continue;
      const bonus = standAlike(one, other) ? POINTS.sameWords : 0;
      if (points + POINTS.likeness + bonus <= 0) continue;
      const alike = Math.min(1, likeness(one, other));
      best = Math.max(best, POINTS.likeness * alike + (alike >= SAME_WORDS ? bonus : 0));
    }
  }
  return Math.max(0, points + best);
}

function mayDiffer(earlier: Value<Stated>, later: Value<Stated>): boolean {
  const [a, b] = [earlier.figures[0].mention, later.figures[0].mention];
  if (a.unit !== b.unit || earlier.fate !== later.fate || a.isPart !== b.isPart) return false;
  if (!areOfOneScale(a, b) || agree(a, b) || contradict(earlier, later)) return false;
  // Articles that give both values tell them apart, unless each value also stands alone: a page may be updated.
  const hasOwn = (one: Value<Stated>, other: Value<Stated>) =>
    [...one.articles].some((id) => !other.articles.has(id));
  return hasOwn(earlier, later) && hasOwn(later, earlier);
}

function standAlike({ mention: a }: Stated, { mention: b }: Stated): boolean {
  return a.counted === b.counted && a.before === b.before && (a.counted ?? a.before) !== undefined;
}
