import { NEWS_TOPICS, unpackVector } from '../../events/index.ts';
import { fitLogistic } from '../../news/claims/index.ts';
import {
  type Blend,
  type Clues,
  candidatesOf,
  cluesOf,
  countriesBy,
  dimensionsOf,
  type Inputs,
  lexiconOf,
  linearOf,
  Names,
  type PackedLexicon,
  ROUTINE,
  routineSigns,
  type Scores,
  type SubjectParameters,
  topicsBy,
} from '../../news/subjects/index.ts';
import { tally } from '../../platform/collections/index.ts';
import type { Pause } from '../../platform/telemetry/index.ts';
import type { SubjectLabel, WithSubject } from '../subject-trials/index.ts';
import { type Row, regress, type Training } from './regression.ts';
import { trainScorer } from './training.ts';

const BY_VECTOR: Training = { epochs: 6, rate: 1, dropout: 0.05, fewestRows: 1, least: 0 };
const BY_WORDS: Training = { epochs: 8, rate: 1, dropout: 0.3, fewestRows: 2, least: 0.8 };
const JUDGE = { decay: 0.001, epochs: 10, networks: 2 };
/** A country has its own output if so many articles concern it. The others are known only by name. */
const FEWEST_OF_A_COUNTRY = 30;
const MOST_COUNTRIES = 24;
/** Stretches of time, so that the blend learns how far the models hold on days that they have not seen. */
const FOLDS = 2;
const WEIGHTS = Array.from({ length: 16 }, (_, at) => at / 10);

interface Judged {
  subject: SubjectLabel;
  clues: Clues;
  scores: Scores;
}

interface Fitting {
  encoder: string;
  lexicon: PackedLexicon;
  /** Their model of words stays, and only that of vectors is fitted. */
  kept?: SubjectParameters;
  pause: Pause;
}

/** The articles have the vectors of `encoder`. */
export async function fitSubjects(
  labelled: readonly WithSubject[],
  { encoder, lexicon, kept, pause }: Fitting,
): Promise<SubjectParameters> {
  const articles = labelled.toSorted(
    (a, b) => Date.parse(a.article.published) - Date.parse(b.article.published),
  );
  const countries = kept?.countries ?? commonCountries(articles);
  const [names, words] = [new Names(), lexiconOf(lexicon)];
  const clues = articles.map(({ article }) => cluesOf(article, names, words));
  const outputs = articles.map(({ subject }) => outputsOf(subject, countries));

  async function fit(inputs: Inputs[], training: Training) {
    const rows = inputs.map((each, at): Row => ({ inputs: each, outputs: outputs[at] ?? [] }));
    const foldOf = (at: number) => Math.floor((FOLDS * at) / rows.length);
    const width = ROUTINE + 1 + countries.length;
    const unseen: number[][] = [];
    for (let fold = 0; fold < FOLDS; fold++) {
      await pause('fitting subjects');
      const score = linearOf(
        regress(
          rows.filter((_, at) => foldOf(at) !== fold),
          width,
          training,
        ),
      );
      for (const [at, each] of inputs.entries()) if (foldOf(at) === fold) unseen[at] = score(each);
    }
    return { model: regress(rows, width, training), unseen };
  }
  const byVector = await fit(
    articles.map(({ vectors }) => dimensionsOf(unpackVector(vectors?.lead ?? ''))),
    BY_VECTOR,
  );
  const terms = clues.map((each) => each.terms);
  const byWords = kept
    ? { model: kept.words, unseen: terms.map(linearOf(kept.words)) }
    : await fit(terms, BY_WORDS);
  const judged = (withVectors: boolean) =>
    articles.map(
      ({ subject }, at): Judged => ({
        subject,
        clues: clues[at] as Clues,
        scores: [withVectors ? byVector.unseen[at] : undefined, byWords.unseen[at] ?? []],
      }),
    );
  return {
    countries,
    byWords: kept?.byWords ?? fitBlend(judged(false), countries),
    byMeaning: { ...fitBlend(judged(true), countries), encoder, vector: byVector.model },
    words: byWords.model,
    lexicon,
  };
}

function commonCountries(articles: readonly WithSubject[]): string[] {
  return [...tally(articles.flatMap(({ subject }) => subject.countries))]
    .filter(([, count]) => count >= FEWEST_OF_A_COUNTRY)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_COUNTRIES)
    .map(([country]) => country);
}

function outputsOf({ topic, routine, countries: own }: SubjectLabel, countries: readonly string[]): number[] {
  const scored = countries.flatMap((country, at) => (own.includes(country) ? ROUTINE + 1 + at : []));
  return [NEWS_TOPICS.indexOf(topic), ...(routine ? [ROUTINE] : []), ...scored];
}

function fitBlend(judged: readonly Judged[], countries: readonly string[]): Blend {
  const topic = likeliestWeights(judged);
  const routine = fitLogistic(
    judged.map(({ subject, clues, scores }) => ({
      inputs: routineSigns(clues, scores),
      outcome: subject.routine,
    })),
    1,
  ).map((weight) => Number(weight.toFixed(3)) + 0);
  const examples = judged.flatMap(({ subject, clues, scores }) =>
    candidatesOf(clues.signs, {
      topics: topicsBy(topic, scores),
      countries: countriesBy(scores, countries),
    }).map(([country, features]) => ({ features, target: Number(subject.countries.includes(country)) })),
  );
  return { topic, routine, country: trainScorer(examples, JUDGE) };
}

/** The loss is convex, so a few rounds of trying one weight at a time find its least. */
function likeliestWeights(judged: readonly Judged[]): Blend['topic'] {
  const lossOf = (weights: Blend['topic']) =>
    judged.reduce(
      (sum, { subject, scores }) =>
        sum - Math.log(topicsBy(weights, scores)[NEWS_TOPICS.indexOf(subject.topic)] ?? 1),
      0,
    );
  let best: Blend['topic'] = [0.5, 0.5];
  for (const side of [0, 1, 0, 1]) {
    const tried = WEIGHTS.map((weight) => best.with(side, weight) as Blend['topic']);
    const losses = tried.map(lossOf);
    best = tried[losses.indexOf(Math.min(...losses))] ?? best;
  }
  return best;
}
