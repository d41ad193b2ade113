import { fingerprint, NEWS_TOPICS } from '../../events/index.ts';
import { probabilityBy } from '../stories/index.ts';
import { type CountrySigns, candidatesOf, signsOf } from './countries.ts';
import { type Lexicon, lexiconOf } from './lexicon.ts';
import { type Inputs, linearOf, softmax } from './linear.ts';
import { type Mention, mentionsIn } from './mentions.ts';
import type { Names } from './names.ts';
import type { Blend, SubjectParameters } from './parameters.ts';
import { hasFormula } from './routine.ts';
import { dimensionsOf, termsOf } from './terms.ts';
import { openingOf, type Readable } from './text.ts';

/** Raise it with any change to what a reading holds, or to the table of names. */
const READING_VERSION = 3;
/** The models' outputs are the topics, then routine, then countries. */
export const ROUTINE = NEWS_TOPICS.length;
/** A less likely country is not worth keeping. */
const FAINT = 0.05;

/** What one article seems to be about. The numbers are probabilities. */
export interface Reading {
  lang: string;
  /** In the order of `NEWS_TOPICS`. */
  topics: number[];
  routine: number;
  countries: Record<string, number>;
  mentions: Mention[];
  /** Whether a vector had a part in it. */
  byMeaning: boolean;
}

/** What can be told of an article before any model is asked. */
export interface Clues {
  terms: Inputs;
  signs: CountrySigns;
  /** Whether its title has a formula of routine reports. */
  isFormulaic: boolean;
  mentions: Mention[];
}

/** The outputs of the model of vectors, if there was a vector, and of that of words. */
export type Scores = [byVector: number[] | undefined, byWords: number[]];

export function cluesOf(article: Readable, names: Names, lexicon: Lexicon): Clues {
  const opening = openingOf(article);
  const mentions = mentionsIn(opening, names, lexicon, article.source);
  const signs = signsOf(article, opening, mentions, names);
  return {
    terms: termsOf(article, opening, mentions),
    signs,
    mentions,
    isFormulaic: hasFormula(opening.text.slice(0, opening.titleEnd)),
  };
}

export function topicsBy([ofVector, ofWords]: Blend['topic'], [vector, words]: Scores): number[] {
  return softmax(NEWS_TOPICS.map((_, at) => ofVector * (vector?.[at] ?? 0) + ofWords * (words[at] ?? 0)));
}

export function routineSigns({ isFormulaic }: Clues, scores: Scores): number[] {
  return [...scores.map((each) => each?.[ROUTINE] ?? 0), Number(isFormulaic)];
}

export function countriesBy([vector, words]: Scores, countries: readonly string[]) {
  return new Map(
    countries.map((country, index) => {
      const byWords = words[ROUTINE + 1 + index] ?? 0;
      return [country, [vector?.[ROUTINE + 1 + index] ?? byWords, byWords] as const];
    }),
  );
}

const rounded = (probability: number) => Math.round(100 * probability) / 100;

/** Reads articles by one set of parameters. */
export class SubjectReader {
  /** Readings that were made under another are made again. */
  readonly stamp: string;
  readonly #parameters: SubjectParameters;
  readonly #lexicon: Lexicon;
  readonly #byVector: (inputs: Inputs) => number[];
  readonly #byWords: (inputs: Inputs) => number[];

  constructor(parameters: SubjectParameters) {
    this.stamp = fingerprint(JSON.stringify([READING_VERSION, parameters])).slice(0, 8);
    this.#parameters = parameters;
    this.#lexicon = lexiconOf(parameters.lexicon);
    this.#byVector = linearOf(parameters.byMeaning.vector);
    this.#byWords = linearOf(parameters.words);
  }

  /** A `lead` of another encoder than that of the parameters is passed over. */
  read(article: Readable, names: Names, lead?: { encoder: string; vector: Float32Array }): Reading {
    const parameters = this.#parameters;
    const clues = cluesOf(article, names, this.#lexicon);
    const { terms, signs, mentions } = clues;
    const byMeaning = lead?.encoder === parameters.byMeaning.encoder;
    const blend = byMeaning ? parameters.byMeaning : parameters.byWords;
    const scores: Scores = [
      byMeaning ? this.#byVector(dimensionsOf(lead.vector)) : undefined,
      this.#byWords(terms),
    ];
    const topics = topicsBy(blend.topic, scores);
    const routine = [...routineSigns(clues, scores), 1].reduce(
      (sum, sign, at) => sum + sign * (blend.routine[at] ?? 0),
      0,
    );
    const countries = candidatesOf(signs, { topics, countries: countriesBy(scores, parameters.countries) })
      .map(([country, features]) => [country, rounded(probabilityBy(blend.country, features))] as const)
      .filter(([, probability]) => probability >= FAINT);
    return {
      lang: article.lang,
      topics: topics.map(rounded),
      routine: rounded(1 / (1 + Math.exp(-routine))),
      countries: Object.fromEntries(countries),
      mentions,
      byMeaning,
    };
  }
}
