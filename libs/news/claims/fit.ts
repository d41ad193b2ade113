import type { Quote } from '../../events/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import { memoryState } from '../../stream/state/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { absenceFeatures } from './absence.ts';
import type { ComparedArticle, VectorOf } from './article.ts';
import { clusterByExchange, inOrder } from './clustering.ts';
import { ComparedStory, Tables } from './compared-story.ts';
import { takeIn } from './intake.ts';
import { fitLogistic, type Model, oddsOf, probabilityOf } from './logistic.ts';
import { match, nearest } from './matching.ts';
import { ABSENCE_FEATURES, type Matcher, PAIR_FEATURES, SHARING_FEATURES } from './parameters.ts';
import { place } from './placing.ts';
import { featuresOf } from './scorer.ts';
import { candidatesFor, chooseQuotes, fittestFirst, representativesAmong, secondingsOf } from './sharing.ts';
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

const T = (globalThis as any).T ?? {};
const PENALTY = 0.4;

interface Example<Name extends string> {
  features: Record<Name, number>;
  outcome: boolean | undefined;
}

export function fitMatcher(groups: readonly LabelledGroup[], vectorOf: VectorOf, use = (_model: string, _name: string) => true): Matcher {
  const studies = groups.map((group) => study(group, vectorOf));
  const pair = fitModel(studies.flatMap(pairsIn), PAIR_FEATURES.filter((n) => use('pair', n)));
  const bars = { brief: 0.5, fullText: 0.5 };
  const parameters: Matcher = { pair, sharing: { weights: { odds: 1 }, bias: 0, bars }, absence: { weights: {}, bias: 0, bars } };
  const claims = studies.flatMap(({ group, story, statements }) => {
    match(story, statements, pair);
    clusterByExchange(story, statements.filter(({ isQuoted }) => isQuoted), pair);
    return Array.from(story.members.values(), (all) => {
      const members = fittestFirst(inOrder(all), []);
      return { group, story, members, candidates: candidatesFor(story, members) };
    });
  });
  const secondings = claims.flatMap(({ group, members, candidates }) =>
    representativesAmong(candidates, []).slice(0, 2).flatMap((lead) => secondingsOf(lead, candidates, members, parameters).map(({ quote, features }) => ({ features, outcome: group.agree(quoteOf(lead), quoteOf(quote)) }))));
  parameters.sharing = { ...fitModel(secondings, SHARING_FEATURES.filter((n) => use('sharing', n))), bars };
  const absences = claims.flatMap(({ group, story, members, candidates }) => {
    const quotes = chooseQuotes(members, candidates, { parameters, readers: [] });
    const stating = [...new Set([...quotes, ...members])];
    const others = [...new Set(group.articles.map(({ lang }) => lang))].filter((lang) => !stating.some(({ side }) => side === lang));
    const trials = quotes.length > 1 ? others.map((side) => [side]) : stating.every(({ side }) => side === quotes[0]?.side) ? [others] : [];
    return trials.map((sides) => ({ features: absenceFeatures(story, stating, sides, pair), outcome: group.isAbsent(quoteOf(stating[0] as Statement), sides) }));
  });
  parameters.absence = { ...fitModel(absences, ABSENCE_FEATURES.filter((n) => use('absence', n))), bars };
  T.seen = { pair: studies.flatMap(pairsIn), sharing: secondings, absence: absences };
  return parameters;
}

/** Reads a group as the comparer does, up to the point where it would judge the candidates. */
function study(group: LabelledGroup, vectorOf: VectorOf) {
  const tables = new Tables(memoryState());
  const story = new ComparedStory(tables, 'group');
  takeIn(story, tables, { changed: group.articles, removed: [], vectorOf }, {});
  return { group, story, statements: place(story, tables, { vectorOf }) };
}

/** Each statement with its candidates, each pair once. */
function pairsIn({ group, statements }: ReturnType<typeof study>) {
  const quoted = statements.filter(({ isQuoted }) => isQuoted);
  const pairs = new Map<string, [Statement, Statement]>();
  for (const one of quoted) {
    const cosines = quoted.map(({ vector }) => dot(vector, one.vector));
    for (const other of nearest(one, quoted, cosines))
      pairs.set(String([one.record.id, other.record.id].sort()), [one, other]);
  }
  return Array.from(pairs.values(), ([a, b]) => ({ features: featuresOf(a, b), outcome: group.agree(quoteOf(a), quoteOf(b)) }));
}

function fitModel<Name extends string>(examples: readonly Example<Name>[], names: readonly Name[]): Model<Name> {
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
