import type { Evidence } from './evidence.ts';
import { MARKS } from './marks.ts';
import type { Likeness, Profile } from './profile.ts';
import { KINDS } from './sketch.ts';

/** What a scorer reads, in the order of its weights. New ones go at the end of a list, in a new version of the parameters. */
export function featuresOf(evidence: Evidence): number[] {
  return evidence.byMeaning ? byWords(evidence).concat(byMeaning(evidence)) : byWords(evidence);
}

export const FEATURE_COUNTS = { byWords: 53, byMeaning: 78 };

function byWords({ probe, story, views, pairs, rivals, open }: Evidence): number[] {
  // Cosines of sparse views crowd near zero, where a little overlap already means much.
  const sparse = (likeness: Likeness) => cosines(likeness, pairs.sameLanguage).map(Math.sqrt);
  const [smaller, larger] = probe.sketches.length <= story.sketches.length ? [probe, story] : [story, probe];
  return sparse(views.words).concat(sparse(views.grams), sparse(views.names), [
    rivals.words[0] ?? 0,
    rivals.words[3] ?? 0,
    views.numbers.centroid,
    pairs.bothWithNumbers * Math.max(0, 1 - views.numbers.best),
    Math.log(smaller.sketches.length),
    Math.log(larger.sketches.length),
    Math.log(smaller.languages.length),
    Math.log(larger.languages.length),
    Number(smaller.size > 1),
    pairs.sameLanguage,
    Math.sign(pairs.sameLanguage),
    pairs.bothLatin,
    pairs.bothLatin * Math.sqrt(views.grams.mean),
    pairs.bothWithText,
    pairs.sameOutlet,
    pairs.bothDated,
    Math.log1p(pairs.meanHours / 12),
    Math.log1p(pairs.leastHours / 12),
    cohesion(larger, 'words'),
    pairs.length,
    1 / (1 + open / 30),
    Math.log1p(pairs.leastHours),
    ...MARKS.flatMap((mark) => {
      const [agreeing, clashing] = [pairs.agreeing[mark], pairs.clashing[mark]];
      return [agreeing, clashing, clashing * pairs.sameLanguage, agreeing > 0 ? 0 : clashing];
    }),
  ]);
}

function byMeaning({ probe, story, views, pairs, rivals }: Evidence): number[] {
  return cosines(views.gist, pairs.sameLanguage).concat([
    rivals.gist[0] ?? 0,
    rivals.gist[3] ?? 0,
    cohesion(probe, 'gist'),
    cohesion(story, 'gist'),
    leading(probe, story, 12),
    leading(probe, story, 48),
    ...cosines(views.lead, pairs.sameLanguage),
    rivals.lead[0] ?? 0,
    rivals.lead[3] ?? 0,
    Math.min(cohesion(probe, 'lead'), cohesion(story, 'lead')),
    Math.sqrt(pairs.otherDaysRoutine),
    ...KINDS.flatMap((kind) => [probe, story].map((side) => shareOf(side, kind)).sort((a, b) => a - b)),
    Math.log(Math.max(probe.size, story.size)),
  ]);
}

/** The part of the centroids' cosine that lies along the first axes, which tell themes apart more than events. */
function leading({ centroid: a }: Profile, { centroid: b }: Profile, axes: number): number {
  if (!a || !b) return 0;
  let sum = 0;
  for (let i = 0; i < Math.min(axes, a.values.length); i++)
    sum += (a.values[i] as number) * (b.values[i] as number);
  return sum * a.scale * b.scale;
}

function cosines({ centroid, mean, best, bestInLanguage }: Likeness, sameLanguage: number): number[] {
  return [centroid, mean, best, bestInLanguage, mean * sameLanguage];
}

/** The length of the mean of a side's articles: one if they are all alike. */
function cohesion({ lengths, placed, sketches }: Profile, view: 'gist' | 'lead' | 'words'): number {
  return lengths[view] / (view === 'words' ? sketches.length : placed);
}

function shareOf({ sketches }: Profile, kind: (typeof KINDS)[number]): number {
  return sketches.reduce((sum, { kinds }) => sum + kinds[kind], 0) / sketches.length;
}
