import { type Likeness, measure } from './likeness.ts';
import type { Profile, View } from './profile.ts';
import type { Sketch } from './sketch.ts';

const HOUR = 3_600_000;

/** All that is known about whether a probe, which is an article or a story, belongs with a story. */
export interface Evidence {
  probe: Profile;
  story: Profile;
  /** Whether both sides have vectors. */
  byMeaning: boolean;
  views: Record<View, Likeness>;
  /** The same for the other candidates. */
  rivals: Record<View, Likeness>[];
  pairs: Pairs;
}

/** Over the pairs of an article from each side. */
interface Pairs {
  sameLanguage: number;
  sameOutlet: number;
  bothWithText: number;
  bothWithNumbers: number;
  bothDated: number;
  meanHours: number;
  leastHours: number;
}

export function gatherEvidence(probe: Profile, stories: readonly Profile[]): Evidence[] {
  const measured = measure(probe, stories);
  return measured.map((views, index) => {
    const story = stories[index] as Profile;
    return {
      probe,
      story,
      byMeaning: probe.placed > 0 && story.placed > 0,
      views,
      rivals: measured.filter((other) => other !== views),
      pairs: comparePairs(probe.sketches, story.sketches),
    };
  });
}

function comparePairs(ours: readonly Sketch[], theirs: readonly Sketch[]): Pairs {
  const share = 1 / (ours.length * theirs.length);
  const pairs = {
    sameLanguage: 0,
    sameOutlet: 0,
    bothWithText: 0,
    bothWithNumbers: 0,
    bothDated: 0,
    meanHours: 0,
    leastHours: Number.POSITIVE_INFINITY,
  };
  for (const a of ours) {
    for (const b of theirs) {
      const hours = Math.abs(a.time - b.time) / HOUR;
      if (a.lang === b.lang) pairs.sameLanguage += share;
      if (a.outlet.name === b.outlet.name) pairs.sameOutlet += share;
      if (a.hasText && b.hasText) pairs.bothWithText += share;
      if (a.terms.numbers.length > 0 && b.terms.numbers.length > 0) pairs.bothWithNumbers += share;
      if (a.dated && b.dated) pairs.bothDated += share;
      pairs.meanHours += hours * share;
      pairs.leastHours = Math.min(pairs.leastHours, hours);
    }
  }
  return pairs;
}
