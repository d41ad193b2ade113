/** A time counts once most of the last few have reached it. */
const WITNESSES = 5;
const QUORUM = 3;

/** A time that follows a series of dates, only moves forward, and that a stray date cannot move. */
export interface Clock {
  /** Absent until there have been enough dates. */
  now?: number;
  recent: number[];
}

export function advance({ now, recent }: Clock, time: number): Clock {
  const latest = [...recent, time].slice(-WITNESSES);
  const agreed = latest.toSorted((a, b) => b - a)[QUORUM - 1];
  return { now: agreed === undefined ? now : Math.max(now ?? agreed, agreed), recent: latest };
}
