import type { Direction } from '../../vectors/projection/index.ts';
import type { Marks } from './marks.ts';
import type { Outlet } from './outlet.ts';
import type { Entries } from './sparse.ts';
import type { TermView } from './terms.ts';

/**
 * What comparisons need of an article. It holds rounded numbers and never changes, so it is the same before and
 * after a restart.
 */
export interface Sketch {
  /** Sketches are numbered as they are made. Ties go by this number. */
  serial: number;
  articleId: string;
  lang: string;
  time: number;
  outlet: Outlet;
  /** Whether it has text of its own beside the title. */
  hasText: boolean;
  /** Whether its title names the day on which it appeared, as those of daily fixtures do. */
  dated: boolean;
  /** Whether its title is mostly in Latin letters, between which runs of letters say much. */
  latin: boolean;
  /** Hashes of its outlet with each of its first sentences, by which boilerplate is known. */
  sentences: number[];
  /** Unit vectors, the heaviest term first. */
  terms: Record<TermView, Entries>;
  /** Where its gist is filed, the best place first. */
  cells: Uint16Array;
  /** Where its lead lies. Absent without a vector of the encoder that the parameters were fitted for. */
  gist: Direction | undefined;
  /** The same before whitening, which tells events apart within a language and costs some links across them. */
  lead: Direction | undefined;
  /** How probably it is of each kind. Zero without a vector. */
  kinds: Kinds;
  marks: Marks;
}

/** On each side of zero, which makes six bits and five. Either moves a cosine less than the encoder's own rounding. */
export const STEPS = { gist: 31, lead: 15 };

/**
 * A `roundUp` reports several events. A `routine` article is published on schedule, so that its like of another day
 * is another story.
 */
export const KINDS = ['roundUp', 'routine'] as const;
export type Kinds = Record<(typeof KINDS)[number], number>;
export const OF_NO_KIND: Kinds = { roundUp: 0, routine: 0 };
