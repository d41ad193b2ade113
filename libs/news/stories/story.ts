import type { Sketch } from './sketch.ts';

/** An open story, as the clusterer holds it in memory. */
export class Story {
  readonly id: string;
  /** The number of its first article. */
  readonly number: number;
  size = 0;
  /** The earliest and the latest date of its articles. */
  first = Number.POSITIVE_INFINITY;
  last = Number.NEGATIVE_INFINITY;
  /** Event time, and the count of all articles, when it last grew. */
  grewAt = Number.NEGATIVE_INFINITY;
  grewAfter = 0;
  /** Stories that an analyst took one of its articles out of. */
  apart: readonly string[] = [];
  /** Whether a replay brought one of its articles, so that it is kept until it is forgotten. */
  imported: true | undefined;
  /** In the order of their serials. */
  sketches: readonly Sketch[] = [];

  constructor(id: string, number: number) {
    this.id = id;
    this.number = number;
  }
}
