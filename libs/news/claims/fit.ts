import type { Quote } from '../../events/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import { memoryState } from '../../stream/state/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { absenceFeatures } from './absence.ts';
import type { ComparedArticle, VectorOf } from './article.ts';
import { checkedIn } from './basis.ts';
import { ComparedStory, Tables } from './compared-story.ts';
import { takeIn } from './intake.ts';
import { fitLogistic, type Model } from './logistic.ts';
import { match } from './matching.ts';
import { nearest } from './nearest.ts';
import {
  ABSENCE_FEATURES,
  byPairsAlone,
  type ClaimParameters,
  type Kind,
  type Matcher,
  PAIR_FEATURES,
  SHARING_FEATURES,
} from './parameters.ts';
import { place } from './placing.ts';
import { featuresOf, type Scorer } from './scorer.ts';
import { LEAST_LIKELY, sharingFeatures } from './sharing.ts';
import type { Statement } from './statement.ts';
import { quoteOf } from './verdict.ts';

/** Articles on one event, and what their labels say. Undefined is a case that they leave open. */
export interface LabelledGroup {
  articles: readonly ComparedArticle[];
  /** Whether one states the other's main point. */
  agree(a: Quote, b: Quote): boolean | undefined;
  /** Whether a quote has a main point, which none of these languages states. */
  isAbsent(quote: Quote, languages: readonly string[]): boolean | undefined;
}

/** The features move together, so without a penalty their weights would be large and opposed. */
const PENALTY = 0.4;
/**
 * How likely a verdict must be to be given. Chosen by cross-validation, so that about four in five are right
 * on headlines and teasers, and nine in ten on full texts.
 */
const BARS = { sharing: { brief: 0.53, fullText: 0.58 }, absence: { brief: 0.73, fullText: 0.67 } };
/** A kind of article with fewer examples, or fewer counter-examples, is judged as all are together. */
const FEWEST_OF_A_KIND = 20;

/** The features that each model is given. */
interface Chosen {
  pair: readonly (typeof PAIR_FEATURES)[number][];
  sharing: readonly (typeof SHARING_FEATURES)[number][];
  absence: Record<Kind, readonly (typeof ABSENCE_FEATURES)[number][]>;
}

/** Labelled full texts are few and much alike, so they can weigh only a few. */
const ALL: Chosen = {
  pair: PAIR_FEATURES,
  sharing: SHARING_FEATURES,
  absence: { brief: ABSENCE_FEATURES, fullText: ['best', 'excess', 'hop', 'words'] },
};

interface Example<Name extends string> {
  features: Record<Name, number>;
  outcome: boolean | undefined;
  kind?: Kind;
}

type Study = ReturnType<typeof study>;

/** Fits the matcher, and its baseline. */
export function fitClaims(groups: readonly LabelledGroup[], vectorOf: VectorOf): ClaimParameters {
  return {
    byMeaning: fitMatcher(groups, vectorOf, ALL),
    baseline: fitMatcher(groups, vectorOf, {
      pair: ['cosine'],
      sharing: ['odds'],
      absence: { brief: ['best'], fullText: ['best'] },
    }),
  };
}

/** The model of pairs first, and then the judges of verdicts on the matches that it finds. */
function fitMatcher(groups: readonly LabelledGroup[], vectorOf: VectorOf, names: Chosen): Matcher {
  const studies = groups.map((group) => study(group, vectorOf));
  const pair = fitModel(studies.flatMap(pairsIn), names.pair);
  for (const { story, statements } of studies) match(story, statements, pair);
  const secondings = studies.flatMap((one) => secondingsIn(one, pair));
  return {
    pair,
    // Where pairs are hardly ever wrong, there is nothing to learn of their mistakes.
    sharing:
      fewestOf(secondings) < FEWEST_OF_A_KIND
        ? byPairsAlone(pair, { shared: BARS.sharing.brief, absent: 0 }).sharing
        : fitJudges(secondings, { brief: names.sharing, fullText: names.sharing }, BARS.sharing),
    absence: fitJudges(studies.flatMap(absencesIn), names.absence, BARS.absence),
  };
}

/** Reads a group as the comparer does, up to the point where it would judge the candidates. */
function study(group: LabelledGroup, vectorOf: VectorOf) {
  const tables = new Tables(memoryState());
  const story = new ComparedStory(tables, 'group');
  takeIn(story, tables, { changed: group.articles, removed: [], vectorOf }, {});
  return { group, story, statements: place(story, tables, { vectorOf }) };
}

/** Each statement with its candidates, each pair once. */
function pairsIn({ group, statements }: Study) {
  const quoted = statements.filter(({ isQuoted }) => isQuoted);
  const pairs = new Map<string, [Statement, Statement]>();
  for (const one of quoted) {
    const cosines = quoted.map(({ vector }) => dot(vector, one.vector));
    for (const other of nearest(one, quoted, cosines))
      pairs.set(String([one.record.id, other.record.id].sort()), [one, other]);
  }
  return Array.from(pairs.values(), ([a, b]) => ({
    features: featuresOf(a, b),
    outcome: group.agree(quoteOf(a), quoteOf(b)),
  }));
}

/** Each statement with its best match on each other side, if that stands a chance. */
function secondingsIn({ group, story, statements }: Study, scorer: Scorer) {
  return statements.flatMap((one) =>
    (one.record.matches ?? []).flatMap(({ id, side, probability }) => {
      const other = story.statements.get(id) as Statement;
      if (side === one.side || probability < LEAST_LIKELY || !one.isQuoted || !other.isQuoted) return [];
      const outcome = group.agree(quoteOf(one), quoteOf(other));
      return { features: sharingFeatures(one, other, scorer), outcome, kind: one.kind };
    }),
  );
}

/** Each statement against all other sides. */
function absencesIn({ group, story, statements }: Study) {
  const checked = checkedIn(story, []);
  return statements.flatMap((one) => {
    const sides = checked.sides.filter((side) => side !== one.side);
    if (!one.isQuoted || sides.length === 0) return [];
    const outcome = group.isAbsent(quoteOf(one), sides);
    return { features: absenceFeatures(story, one, sides, checked), outcome, kind: one.kindForAbsence };
  });
}

function fitJudges<Name extends string>(
  all: readonly Example<Name>[],
  names: Record<Kind, readonly Name[]>,
  bars: Record<Kind, number>,
) {
  const judgeOf = (kind: Kind) => {
    const own = all.filter((example) => example.kind === kind);
    return { ...fitModel(fewestOf(own) >= FEWEST_OF_A_KIND ? own : all, names[kind]), bar: bars[kind] };
  };
  return { brief: judgeOf('brief'), fullText: judgeOf('fullText') };
}

function fewestOf(examples: readonly Example<never>[]): number {
  return Math.min(
    ...[true, false].map((value) => examples.filter(({ outcome }) => outcome === value).length),
  );
}

function fitModel<Name extends string>(
  examples: readonly Example<Name>[],
  names: readonly Name[],
): Model<Name> {
  if (fewestOf(examples) === 0)
    throw new Failure('fitting needs lines that two languages share, and lines that only one has');
  const rows = examples.flatMap(({ features, outcome }) =>
    outcome === undefined ? [] : { inputs: names.map((name) => features[name]), outcome },
  );
  const weights = fitLogistic(rows, PENALTY).map(rounded);
  return {
    weights: Object.fromEntries(names.map((name, at) => [name, weights[at]])) as Model<Name>['weights'],
    bias: weights.at(-1) ?? 0,
  };
}

function rounded(value: number): number {
  return Number(value.toFixed(4));
}
