import { agreement, MARKS, type Mark } from './marks.ts';
import { type Likeness, measure, type Profile, type View } from './profile.ts';
import type { Sketch } from './sketch.ts';

/** Meaning and words are measured for every candidate, and these only for the most promising. */
const FINER_VIEWS = ['grams', 'names', 'numbers'] as const;
const FINALISTS = 4;
/** No story joins with a lower sum of the two cosines. Without vectors, that of the words stands in for both. */
const LEAST_PROMISE = 0.33;
const WORDS_ALONE = 6;

type Views = Record<View, Likeness>;

/** All that is known about whether a probe, which is an article or a story, belongs with a story. */
export interface Evidence {
  probe: Profile;
  story: Profile;
  /** Whether both sides have vectors, and these are not alike merely for an outlet's boilerplate. */
  byMeaning: boolean;
  views: Views;
  /** The centroid cosines of the other candidates, best first: where many are close, being close means less. */
  rivals: Record<'gist' | 'lead' | 'words', number[]>;
  /** How many stories are open: among few, a close match is less likely to be chance. */
  open: number;
  pairs: Pairs;
}

/** The evidence on the few stories that are not plainly different from the probe, with their places in the list. */
export function gatherEvidence(
  probe: Profile,
  stories: readonly Profile[],
  open: number,
): [Evidence, number][] {
  const [gist, words] = [measure(probe, stories, 'gist'), measure(probe, stories, 'words')];
  const lead = measure(probe, stories, 'lead');
  const candidates = stories.map((story, place) => ({
    story,
    place,
    byMeaning: probe.placed > 0 && story.placed > 0,
    gist: gist[place] as Likeness,
    words: words[place] as Likeness,
  }));
  const promise = (of: (typeof candidates)[number]) =>
    of.byMeaning ? of.gist.centroid + of.words.centroid : WORDS_ALONE * of.words.centroid;
  const finalists = candidates
    .filter((candidate) => promise(candidate) >= LEAST_PROMISE)
    .sort((a, b) => promise(b) - promise(a))
    .slice(0, FINALISTS);
  if (finalists.length === 0) return [];

  const sides = finalists.map(({ story }) => story);
  const finer = FINER_VIEWS.map((view) => measure(probe, sides, view));
  return finalists.map((finalist, i) => {
    const { story, place } = finalist;
    const pairs = comparePairs(probe.sketches, story.sketches);
    const byMeaning = finalist.byMeaning && pairs.sameBoilerplate < 0.5;
    const [grams, names, numbers] = finer.map((measured) => measured[i]);
    const views = {
      gist: finalist.gist,
      lead: lead[place],
      words: finalist.words,
      grams,
      names,
      numbers,
    } as Views;
    const rivals = { gist: others(gist, place), lead: others(lead, place), words: others(words, place) };
    return [{ probe, story, byMeaning, views, rivals, open, pairs }, place];
  });
}

function others(all: readonly Likeness[], place: number): number[] {
  return all
    .filter((_, other) => other !== place)
    .map(({ centroid }) => centroid)
    .sort((a, b) => b - a);
}

const HOUR = 3_600_000;
const SAME_DAY_HOURS = 14;

/** Shares and means, over the pairs of an article from each side. */
interface Pairs {
  sameLanguage: number;
  sameOutlet: number;
  sameBoilerplate: number;
  bothLatin: number;
  bothWithText: number;
  bothWithNumbers: number;
  bothDated: number;
  /** The logarithm of the number of words of the shorter. */
  length: number;
  meanHours: number;
  leastHours: number;
  /** Both are routine, and they are most of a day apart. */
  otherDaysRoutine: number;
  /** For each kind of mark, the pairs that share one, and those that each have some and share none. */
  agreeing: Record<Mark, number>;
  clashing: Record<Mark, number>;
}

function comparePairs(ours: readonly Sketch[], theirs: readonly Sketch[]): Pairs {
  const share = 1 / (ours.length * theirs.length);
  const pairs = {
    sameLanguage: 0,
    sameOutlet: 0,
    sameBoilerplate: 0,
    bothLatin: 0,
    bothWithText: 0,
    bothWithNumbers: 0,
    bothDated: 0,
    length: 0,
    meanHours: 0,
    leastHours: Number.POSITIVE_INFINITY,
    otherDaysRoutine: 0,
    agreeing: { countries: 0, towns: 0, names: 0, quantities: 0 },
    clashing: { countries: 0, towns: 0, names: 0, quantities: 0 },
  };
  for (const a of ours) {
    for (const b of theirs) {
      const hours = Math.abs(a.time - b.time) / HOUR;
      if (a.lang === b.lang) pairs.sameLanguage += share;
      if (a.outlet.name === b.outlet.name) pairs.sameOutlet += share;
      if (shareBoilerplate(a, b)) pairs.sameBoilerplate += share;
      if (a.latin && b.latin) pairs.bothLatin += share;
      if (a.hasText && b.hasText) pairs.bothWithText += share;
      if (a.terms.numbers.length > 0 && b.terms.numbers.length > 0) pairs.bothWithNumbers += share;
      if (a.dated && b.dated) pairs.bothDated += share;
      pairs.length += Math.log1p(Math.min(a.terms.words.length, b.terms.words.length)) * share;
      pairs.meanHours += hours * share;
      pairs.leastHours = Math.min(pairs.leastHours, hours);
      if (hours > SAME_DAY_HOURS)
        pairs.otherDaysRoutine += Math.sqrt(a.kinds.routine * b.kinds.routine) * share;
      for (const mark of MARKS) {
        const sign = agreement(a.marks[mark], b.marks[mark]);
        if (sign !== 0) (sign > 0 ? pairs.agreeing : pairs.clashing)[mark] += share;
      }
    }
  }
  return pairs;
}

function shareBoilerplate(a: Sketch, b: Sketch): boolean {
  return !(a.hasText && b.hasText) && a.sentences.length > 0 && a.sentences[0] === b.sentences[0];
}
