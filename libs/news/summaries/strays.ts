import { dot } from '../../vectors/dense/index.ts';
import { chanceOf, type Evidence, oddsOf, type SummaryParameters } from './parameters.ts';
import type { Sentence } from './sentence.ts';
import { evenly } from './sentences.ts';
import { countriesOf, overlapOf, termsOf } from './terms.ts';

/** The core is found among this many articles at most, which bounds the cost of judging one. */
const PANEL = 32;
/** Of two articles that differ, neither is the core. */
const FEWEST = 3;
/** Rounds in which say passes to those that the others agree with. */
const ROUNDS = 6;
/** The title and the first sentences, which is as much as a lead's vector has read. */
const LINES_READ = 3;
/** Over these log odds an article is taken for a stray. */
export const STRAY_ODDS = 0;
/** The log odds of an article that there is nothing to judge by. */
export const UNJUDGED = -3;

/** An article, as far as it tells what event it is on. */
export interface Report {
  id: string;
  lang: string;
  published: number;
  stems: ReadonlySet<string>;
  countries: readonly string[];
  /** The encoder's vector of its lead, for `stories`. */
  lead?: Float32Array | undefined;
}

export function reportOf(article: readonly Sentence[], lead: Float32Array | undefined): Report {
  const { articleId: id, lang, published } = article[0] as Sentence;
  const stems = new Set(article.slice(0, LINES_READ).flatMap((line) => [...termsOf(line).stems]));
  return { id, lang, published, stems, countries: article.slice(0, 2).flatMap(countriesOf), lead };
}

export function pairEvidence(a: Report, b: Report, byMeaning: boolean): Evidence {
  const sameLanguage = Number(a.lang === b.lang);
  // Like events in two countries are told in like words.
  const namePlaces = a.countries.length > 0 && b.countries.length > 0;
  const features: Evidence['features'] = {
    overlap: sameLanguage && Math.sqrt(overlapOf(a.stems, b.stems)),
    elsewhere: Number(namePlaces && !a.countries.some((country) => b.countries.includes(country))),
  };
  if (byMeaning && a.lead && b.lead) Object.assign(features, { sameLanguage, cosine: dot(a.lead, b.lead) });
  return { features, byMeaning };
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/** The event that most of some articles are on. Each has a say in it, from 0 to 1, by how far the others agree. */
class Core {
  readonly #panel: Report[];
  readonly #pairOdds: (a: Report, b: Report) => number;
  readonly #byMeaning: boolean;
  readonly #rows: Map<string, number[]>;
  #says: number[];
  /** How close its own articles are to it. */
  readonly #cohesion: number;

  constructor(reports: readonly Report[], { sameEvent }: SummaryParameters, byMeaning: boolean) {
    const panel = evenly(reports, PANEL);
    this.#panel = panel;
    this.#byMeaning = byMeaning;
    this.#pairOdds = (a, b) => oddsOf(sameEvent, pairEvidence(a, b, byMeaning));
    this.#rows = new Map(panel.map((a) => [a.id, panel.map((b) => this.#pairOdds(a, b))]));
    const chances = [...this.#rows.values()].map((row) => row.map(chanceOf));
    this.#says = panel.map(() => 1);
    for (let round = 0; round < ROUNDS; round++) {
      const support = chances.map((row) => sum(row.map((chance, at) => chance * (this.#says[at] as number))));
      const most = Math.max(...support);
      this.#says = support.map((value) => (value / most) ** 2);
    }
    const closeness = panel.map((one, at) => this.#standing(one).closeness * (this.#says[at] as number));
    this.#cohesion = sum(closeness) / sum(this.#says);
  }

  /** None where there is no core to judge by, and for the article at its very centre. */
  evidence(report: Report): Evidence | undefined {
    const { length } = this.#panel;
    if (length < FEWEST || this.#panel[this.#says.indexOf(1)]?.id === report.id) return undefined;
    return { features: { ...this.#standing(report), cohesion: this.#cohesion }, byMeaning: this.#byMeaning };
  }

  #standing(report: Report) {
    const row = this.#rows.get(report.id) ?? this.#panel.map((other) => this.#pairOdds(report, other));
    const says = this.#says.map((say, at) => (this.#panel[at]?.id === report.id ? 0 : say));
    const mean = (values: number[]) =>
      sum(values.map((value, at) => value * (says[at] as number))) / (sum(says) || 1);
    const chances = row.map(chanceOf);
    return {
      closeness: mean(row),
      agreement: mean(chances),
      nearest: Math.max(...chances.map((chance, at) => chance * (says[at] as number))),
    };
  }
}

/** Judges any article of a story against the core of these, which are in order of date. */
export class StrayJudge {
  readonly #reports: readonly Report[];
  readonly #parameters: SummaryParameters;
  readonly #encoded: readonly Report[];
  readonly #cores = new Map<string | undefined, Core>();

  constructor(reports: readonly Report[], parameters: SummaryParameters) {
    this.#reports = reports;
    this.#parameters = parameters;
    const encoded = parameters.sameEvent.byMeaning ? reports.filter(({ lead }) => lead) : [];
    this.#encoded = 2 * encoded.length > reports.length ? encoded : [];
  }

  /** Without vectors an article can be compared only with those of its own language. */
  evidence(report: Report): Evidence | undefined {
    const lang = report.lead && this.#encoded.length > 0 ? undefined : report.lang;
    let core = this.#cores.get(lang);
    if (!core) {
      const reports = lang ? this.#reports.filter((other) => other.lang === lang) : this.#encoded;
      core = new Core(reports, this.#parameters, !lang);
      this.#cores.set(lang, core);
    }
    return core.evidence(report);
  }

  /** The log odds that it is on another event. */
  odds(report: Report): number {
    const evidence = this.evidence(report);
    return evidence ? oddsOf(this.#parameters.stray, evidence) : UNJUDGED;
  }
}
