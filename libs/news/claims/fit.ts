import { Matrix, solve } from 'ml-matrix';
import { Failure } from '../../platform/errors/index.ts';
import { memoryState } from '../../stream/state/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import type { ComparedArticle, VectorOf } from './article.ts';
import { ComparedStory, Tables } from './compared-story.ts';
import { takeIn } from './intake.ts';
import { nearest } from './matching.ts';
import { BY_MEANING, type ClaimParameters, type Features, type Scorer } from './parameters.ts';
import { place } from './placing.ts';
import { featuresOf, oddsOf, probabilityOf } from './scorer.ts';
import type { Statement } from './statement.ts';

/** What a line of an article is labelled as. */
interface LabelledLine {
  articleId: string;
  line: number;
  /** `shared`: its main fact is stated on the other side. `only`: nothing of it is. `partial` is not scored. */
  label: 'shared' | 'only' | 'partial';
  /** The other side's lines that state it. */
  matches: readonly number[];
  /** Those of its sentences. */
  positions: readonly number[];
}

/** Two articles on one event, in two languages. */
export interface LabelledCase {
  id: string;
  articles: readonly ComparedArticle[];
  lines: readonly LabelledLine[];
}

/** The share of verdicts that thresholds are set to get right. The rest of the claims are left `unsure`. */
const PRECISION = { shared: 0.94, only: 0.89 };
/** The features move together, so without a penalty their weights would be large and opposed. */
const PENALTY = 0.4;

/** A line, with the features of its candidates on the other side, line by line. */
interface LineFeatures {
  line: LabelledLine;
  candidates: Map<LabelledLine, Features[]>;
}

/** Fits the matcher and its thresholds. */
export function fitClaims(cases: readonly LabelledCase[], vectorOf: VectorOf): ClaimParameters {
  const labels = new Set(cases.flatMap(({ lines }) => lines.map(({ label }) => label)));
  if (!labels.has('shared') || !labels.has('only')) {
    throw new Failure('fitting needs lines labelled `shared` and lines labelled `only`');
  }
  const encoded = cases.flatMap((one) => study(one, vectorOf));
  const withThresholds = (scorer: Scorer) => ({
    ...scorer,
    shared: thresholdFor('shared', PRECISION.shared, encoded, scorer),
    absent: thresholdFor('only', PRECISION.only, encoded, scorer),
  });
  return {
    byMeaning: withThresholds(fitScorer(encoded, BY_MEANING)),
    baseline: withThresholds(fitScorer(encoded, ['cosine'])),
  };
}

/** Reads a case as the comparer does, up to the point where it would judge the candidates. */
function study({ articles, lines }: LabelledCase, vectorOf: VectorOf): LineFeatures[] {
  const tables = new Tables(memoryState());
  const story = new ComparedStory(tables, 'case');
  takeIn(story, tables, { changed: articles, removed: [], vectorOf }, {});
  const statements = place(story, tables, { vectorOf });
  const lineOf = ({ record }: Statement) =>
    lines.find(
      ({ articleId, positions }) => articleId === record.articleId && positions.includes(record.position),
    );
  return lines.map((line) => {
    const candidates: LineFeatures['candidates'] = new Map();
    const others = statements.filter(({ record }) => record.articleId !== line.articleId);
    for (const statement of statements.filter((one) => lineOf(one) === line)) {
      const cosines = others.map(({ vector }) => dot(vector, statement.vector));
      for (const other of nearest(statement, others, cosines)) {
        const its = lineOf(other);
        if (its) candidates.set(its, [...(candidates.get(its) ?? []), featuresOf(statement, other)]);
      }
    }
    return { line, candidates };
  });
}

function fitScorer(studied: readonly LineFeatures[], names: readonly (keyof Features)[]): Scorer {
  const inputsOf = (features: Features) => names.map((name) => features[name] ?? 0);
  const likeness = (features: Features) => features.storyCosine ?? 0;
  const examples = studied.flatMap(({ line, candidates }) =>
    [...candidates].flatMap(([other, pairs]) => {
      const listed = line.matches.includes(other.line);
      if (!listed && !other.matches.includes(line.line)) {
        return pairs.map((features) => ({ inputs: inputsOf(features), outcome: false }));
      }
      // Of two lines that match, it is the likest clauses that do.
      const likest = pairs.reduce((best, features) =>
        likeness(features) > likeness(best) ? features : best,
      );
      return listed && line.label === 'shared' ? [{ inputs: inputsOf(likest), outcome: true }] : [];
    }),
  );
  const weights = fitLogistic(examples, PENALTY).map(rounded);
  return {
    weights: Object.fromEntries(names.map((name, at) => [name, weights[at]])),
    bias: weights.at(-1) ?? 0,
  };
}

/**
 * The most lenient threshold at which the verdict is expected to have this precision. Expected, by a curve
 * fitted to the labels: the labels themselves make too rough a curve to read a threshold from.
 */
function thresholdFor(
  verdict: 'shared' | 'only',
  precision: number,
  studied: LineFeatures[],
  scorer: Scorer,
): number {
  const scored = studied.flatMap(({ line, candidates }) => {
    const all = [...candidates.values()].flat().map((features) => oddsOf(scorer, features));
    if (line.label === 'partial' || all.length === 0) return [];
    const best = Math.max(...all);
    return [{ best, inputs: [best], outcome: line.label === verdict }];
  });
  const [slope = 0, bias = 0] = fitLogistic(scored, PENALTY);
  scored.sort((a, b) => (verdict === 'shared' ? b.best - a.best : a.best - b.best));
  let threshold = verdict === 'shared' ? 1 : 0;
  let right = 0;
  for (const [index, { best }] of scored.entries()) {
    right += probabilityOf(slope * best + bias);
    if (right / (index + 1) >= precision) threshold = probabilityOf(best);
  }
  return rounded(threshold);
}

function rounded(value: number): number {
  return Number(value.toFixed(4));
}

/** Newton's method is within rounding of the optimum after far fewer. */
const STEPS = 25;

interface Example {
  inputs: number[];
  outcome: boolean;
}

/** Logistic regression with a penalty on the squared weights. Gives the weights, and then the bias. */
export function fitLogistic(examples: readonly Example[], penalty: number): number[] {
  const inputs = new Matrix(examples.map((example) => [...example.inputs, 1]));
  const outcomes = Matrix.columnVector(examples.map(({ outcome }) => Number(outcome)));
  const ridge = Matrix.eye(inputs.columns).mul(penalty);
  ridge.set(inputs.columns - 1, inputs.columns - 1, penalty / 100);
  let weights = Matrix.zeros(inputs.columns, 1);
  for (let step = 0; step < STEPS; step++) {
    const odds = inputs.mmul(weights).to1DArray();
    const predicted = odds.map(probabilityOf);
    const errors = Matrix.columnVector(predicted).sub(outcomes);
    const gradient = inputs.transpose().mmul(errors).add(ridge.mmul(weights));
    const weighted = inputs.clone().mulColumnVector(predicted.map((value) => value * (1 - value)));
    weights = weights.sub(solve(inputs.transpose().mmul(weighted).add(ridge), gradient));
  }
  return weights.to1DArray();
}
