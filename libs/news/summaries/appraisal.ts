import { dot, indexOfLargest } from '../../vectors/dense/index.ts';
import { additionEvidence } from './addition.ts';
import { fillerEvidence } from './filler.ts';
import type { Sentence } from './method.ts';
import { overtakenBy } from './outdated.ts';
import { byWordsAlone, chanceOf, type Evidence, oddsOf, type SummaryParameters } from './parameters.ts';
import { byArticle, evenly } from './sentences.ts';
import { UNJUDGED } from './strays.ts';
import { overlapOf, termsOf } from './terms.ts';
import { STRESSED_SENTENCES } from './weights.ts';

/** A line is held against this many articles at most. */
const WITNESSES = 32;
/** Around this cosine two lines come to state one fact. */
const SAME_FACT = { cosine: 0.6, slope: 12 };
const HOUR = 3_600_000;
/** An article's say in how things now stand halves in this time, so that results outvote previews. */
const HALF_LIFE = 6 * HOUR;
/** What a line's log odds lose when a later report has revised its figure. Labels have too few to fit it. */
const OVERTAKEN = 3;

export interface Appraised {
  /** Of the articles that are not strays, in order of date. */
  sentences: readonly Sentence[];
  knownVector?: ((sentence: Sentence) => Float32Array | undefined) | undefined;
  /** The log odds that an article is a stray after all. */
  strayOdds?: ReadonlyMap<string, number>;
  parameters?: SummaryParameters;
}

/** What each line of a story is good for, in log odds. A line with no vector is judged by its words. */
export class Appraisal {
  readonly #story: Appraised;
  readonly #parameters: SummaryParameters;
  readonly #witnesses: [Sentence, ...Sentence[]][];
  readonly #latest: number;
  readonly #fillers = new Map<Sentence, number>();
  readonly #evidence = new Map<Sentence, Evidence>();
  #isOvertaken: ((line: Sentence) => boolean) | undefined;

  constructor(story: Appraised) {
    this.#story = story;
    this.#parameters = story.parameters ?? byWordsAlone();
    const stressed = story.sentences.filter(({ position }) => position <= STRESSED_SENTENCES);
    this.#witnesses = evenly(byArticle(stressed), WITNESSES);
    this.#latest = stressed.reduce((latest, { published }) => Math.max(latest, published), -Infinity);
  }

  vectorOf(line: Sentence): Float32Array | undefined {
    return this.#story.knownVector?.(line);
  }

  asFiller(line: Sentence): number {
    if (!this.#fillers.has(line))
      this.#fillers.set(line, oddsOf(this.#parameters.filler, fillerEvidence(line, this.vectorOf(line))));
    return this.#fillers.get(line) as number;
  }

  asTitle(line: Sentence): number {
    return oddsOf(this.#parameters.title, this.evidence(line)) - OVERTAKEN * Number(this.isOvertaken(line));
  }

  asOpening(line: Sentence): number {
    return oddsOf(this.#parameters.opening, this.evidence(line)) - OVERTAKEN * Number(this.isOvertaken(line));
  }

  asAddition(line: Sentence, told: readonly Sentence[]): number {
    return oddsOf(this.#parameters.addition, this.additionEvidence(line, told));
  }

  /** Whether a later report, in any language, has revised a figure that it gives. */
  isOvertaken(line: Sentence): boolean {
    this.#isOvertaken ??= overtakenBy(this.#witnesses.flat());
    return this.#isOvertaken(line);
  }

  /**
   * The line with the highest odds. While a few still wait for their vectors, they do not displace the one that
   * stands: they might lose again as soon as they have them.
   */
  best(lines: readonly Sentence[], oddsOf: (line: Sentence) => number, standing?: string): Sentence | undefined {
    const encoded = lines.filter((line) => this.vectorOf(line));
    const waits = 2 * encoded.length >= lines.length && encoded.some(({ text }) => text === standing);
    const rivals = waits ? encoded : lines;
    return rivals.length > 1 ? rivals[indexOfLargest(rivals.map(oddsOf))] : rivals[0];
  }

  additionEvidence(line: Sentence, told: readonly Sentence[]): Evidence {
    const { features, byMeaning } = additionEvidence(line, told, (one) => this.vectorOf(one));
    const doubts = { filler: chanceOf(this.asFiller(line)), stray: chanceOf(this.#strayOdds(line)) };
    return { features: { ...features, ...doubts }, byMeaning };
  }

  /** A line's form, its age, and how many of the other articles say what it says. */
  evidence(line: Sentence): Evidence {
    let evidence = this.#evidence.get(line);
    if (!evidence) {
      evidence = fillerEvidence(line, this.vectorOf(line));
      const others = this.#witnesses.filter(([{ articleId }]) => articleId !== line.articleId);
      const later = others.filter(([{ published }]) => published > line.published);
      Object.assign(evidence.features, this.#byWords(line, others), this.#byMeaning(line, others), {
        stray: this.#strayOdds(line),
        followed: later.length / (others.length || 1),
        age: Math.log1p(Math.min(48, Math.max(0, this.#latest - line.published) / HOUR)),
      });
      this.#evidence.set(line, evidence);
    }
    return evidence;
  }

  #strayOdds({ articleId }: Sentence): number {
    return this.#story.strayOdds?.get(articleId) ?? UNJUDGED;
  }

  #byWords(line: Sentence, others: readonly [Sentence, ...Sentence[]][]) {
    const headlines = this.#witnesses.map(([first]) => first).filter((one) => one.lang === line.lang && one !== line);
    const overlap = (other: Sentence) => overlapOf(termsOf(line).stems, termsOf(other).stems);
    const rivals = others.map(([first]) => first).filter(({ lang }) => lang === line.lang);
    const own = headlines.find(({ articleId }) => articleId === line.articleId);
    return {
      alone: Number(rivals.length === 0),
      wordsOfOwnHeadline: own ? overlap(own) : 0,
      wordsOfHeadlines: meanOf(rivals, overlap),
      wordsOfLateHeadlines: meanOf(rivals, overlap, (other) => this.#sayOf(other)),
    };
  }

  #byMeaning(line: Sentence, others: readonly [Sentence, ...Sentence[]][]) {
    const vector = this.vectorOf(line);
    if (!vector) return {};
    const heard = others.flatMap((article) => {
      const cosines = article.flatMap((other) => {
        const its = this.vectorOf(other);
        return its ? dot(vector, its) : [];
      });
      return cosines.length > 0 ? { first: cosines[0] as number, best: Math.max(...cosines), say: this.#sayOf(article[0]) } : [];
    });
    const same = (cosine: number) => chanceOf(SAME_FACT.slope * (cosine - SAME_FACT.cosine));
    return {
      nearHeadlines: meanOf(heard, ({ first }) => first),
      nearLateHeadlines: meanOf(heard, ({ first }) => first, ({ say }) => say),
      nearArticles: meanOf(heard, ({ best }) => best),
      inHeadlines: meanOf(heard, ({ first }) => same(first)),
      inArticles: meanOf(heard, ({ best }) => same(best)),
      inLateArticles: meanOf(heard, ({ best }) => same(best), ({ say }) => say),
    };
  }

  /** Never so little that one late follow-up outvotes the story. */
  #sayOf({ published }: Sentence): number {
    return Math.max(0.2, 0.5 ** ((this.#latest - published) / HALF_LIFE));
  }
}

function meanOf<T>(items: readonly T[], value: (item: T) => number, weight: (item: T) => number = () => 1): number {
  let [sum, total] = [0, 0];
  for (const item of items) {
    sum += weight(item) * value(item);
    total += weight(item);
  }
  return total > 0 ? sum / total : 0;
}
