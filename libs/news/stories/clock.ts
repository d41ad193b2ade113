/** A time counts once most of the last few articles have reached it, and most of the last few outlets. */
const WITNESSES = 5;
const QUORUM = 3;
/** An outlet is present until so many articles have come from others. */
export const PRESENCE = 1000;

/** An article's say on what time it is. */
interface Witness {
  outlet: string;
  time: number;
  /** Its place among all articles. */
  number: number;
  /** Its time is only when it was seen, by a clock that may be wrong. */
  undated?: boolean | undefined;
}

/** A time that follows articles' dates and only moves forward. No stray date moves it, nor one outlet among others. */
export interface Clock {
  /** Absent until there have been enough dates. */
  now?: number | undefined;
  recent: number[];
  /** The latest article of each of the latest outlets. */
  outlets?: Witness[];
}

export function advance(clock: Clock, witness: Witness): Clock {
  const present = (clock.outlets ?? []).filter(({ number }) => witness.number - number <= PRESENCE);
  if (witness.undated && present.some(({ undated }) => !undated)) return clock;
  const recent = [...clock.recent, witness.time].slice(-WITNESSES);
  const outlets = [...present.filter(({ outlet }) => outlet !== witness.outlet), witness].slice(-WITNESSES);
  const majority = Math.floor(outlets.length / 2) + 1;
  const agreed = Math.min(
    reachedBy(recent, QUORUM),
    reachedBy(
      outlets.map(({ time }) => time),
      majority,
    ),
  );
  const now = Math.max(clock.now ?? Number.NEGATIVE_INFINITY, agreed);
  return { now: Number.isFinite(now) ? now : undefined, recent, outlets };
}

/** The latest time that so many have reached. */
function reachedBy(times: readonly number[], count: number): number {
  return times.toSorted((a, b) => b - a)[count - 1] ?? Number.NEGATIVE_INFINITY;
}
