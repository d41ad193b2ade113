import { VECTOR_VIEWS } from './direction.ts';
import type { Evidence } from './evidence.ts';
import type { Profile, View } from './profile.ts';
import { TERM_VIEWS } from './terms.ts';

type Feature = [name: string, read: (evidence: Evidence) => number];

/** Cosines of sparse views crowd near zero, where a little overlap already means much. */
const spread = Math.sqrt;
const asIs = (cosine: number) => cosine;

function cosines(view: View, shape: (cosine: number) => number): Feature[] {
  return [
    [`${view}.centroid`, ({ views }) => shape(views[view].centroid)],
    [`${view}.mean`, ({ views }) => shape(views[view].mean)],
    [`${view}.best`, ({ views }) => shape(views[view].best)],
    [`${view}.bestInLanguage`, ({ views }) => shape(views[view].bestInLanguage)],
    [`${view}.meanInLanguage`, ({ views, pairs }) => shape(views[view].mean) * pairs.sameLanguage],
  ];
}

/** How the other candidates do: where many are close, being close means less. */
function rivalry(view: View): Feature[] {
  const ranked = ({ rivals }: Evidence) => rivals.map((rival) => rival[view].centroid).sort((a, b) => b - a);
  return [
    [`${view}.runnerUp`, (evidence) => ranked(evidence)[0] ?? 0],
    [`${view}.background`, (evidence) => ranked(evidence)[3] ?? 0],
  ];
}

/** The length of the mean of a side's articles: one if they are all alike. */
function cohesion({ lengths, placed }: Profile): number {
  return lengths.gist / (placed || 1);
}

const BY_WORDS: Feature[] = [
  ...TERM_VIEWS.filter((view) => view !== 'numbers').flatMap((view) => cosines(view, spread)),
  ...rivalry('words'),
  ['numbers.shared', ({ views }) => views.numbers.centroid],
  ['numbers.differ', ({ views, pairs }) => pairs.bothWithNumbers * Math.max(0, 1 - views.numbers.best)],
  ['size.smaller', ({ probe, story }) => Math.log(Math.min(probe.sketches.length, story.sketches.length))],
  ['size.larger', ({ probe, story }) => Math.log(Math.max(probe.sketches.length, story.sketches.length))],
  ['size.isMerge', ({ probe }) => Number(probe.size > 1)],
  ['pairs.sameLanguage', ({ pairs }) => pairs.sameLanguage],
  ['pairs.anySameLanguage', ({ pairs }) => Math.sign(pairs.sameLanguage)],
  ['pairs.bothWithText', ({ pairs }) => pairs.bothWithText],
  ['outlet.same', ({ pairs }) => pairs.sameOutlet],
  ['outlet.bothDated', ({ pairs }) => pairs.bothDated],
  ['time.mean', ({ pairs }) => Math.log1p(pairs.meanHours / 12)],
  ['time.least', ({ pairs }) => Math.log1p(pairs.leastHours / 12)],
];

const BY_MEANING: Feature[] = [
  ...BY_WORDS,
  ...VECTOR_VIEWS.flatMap((view) => cosines(view, asIs)),
  ...rivalry('gist'),
  ['cohesion.probe', ({ probe }) => cohesion(probe)],
  ['cohesion.story', ({ story }) => cohesion(story)],
];

export const FEATURE_COUNTS = { byMeaning: BY_MEANING.length, byWords: BY_WORDS.length };

/** What a scorer reads, in the order of its weights. Changing it means a new version of the parameters. */
export function featuresOf(evidence: Evidence): number[] {
  return (evidence.byMeaning ? BY_MEANING : BY_WORDS).map(([, read]) => read(evidence));
}
