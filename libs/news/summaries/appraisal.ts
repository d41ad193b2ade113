import { groupBy } from '../../platform/collections/index.ts';
import { addScaled, dot, indexOfLargest, unit } from '../../vectors/dense/index.ts';
import { Directions } from '../../vectors/projection/index.ts';
import { additionEvidence } from './addition.ts';
import { fillerEvidence } from './filler.ts';
import { overtakenBy } from './outdated.ts';
import {
  byWordsAlone,
  chanceOf,
  type Evidence,
  judgesByMeaning,
  oddsOf,
  type SummaryParameters,
} from './parameters.ts';
import type { Sentence } from './sentence.ts';
import { byArticle, evenly, STRESSED_SENTENCES, voices } from './sentences.ts';
import { UNJUDGED } from './strays.ts';
import { overlapOf, termsOf } from './terms.ts';

/** A line is held against this many articles at most. */
const WITNESSES = 32;
/** Around this cosine two lines come to state one fact. */
const SAME_FACT = { cosine: 0.6, slope: 12 };
/** In a large story nearly any line has one echo, so it needs a further one for each so many foreign lines. */
const LINES_FOR_AN_ECHO = 20;
const HOUR = 3_600_000;
/** An article's say in how things now stand halves in this time, so that results outvote previews. */
const HALF_LIFE = 12 * HOUR;
/** Never so little that one late follow-up outvotes the story. */
const LEAST_SAY = 0.2;
/** In the overlap of two lines' words. */
const CLEARLY_MORE = 0.3;
/** What a line's log odds lose when a later report has revised its figure. Labels have too few to fit it. */
const OVERTAKEN = 3;

type Article = [Sentence, ...Sentence[]];

/** The lines of the witnesses that have vectors, a row each. */
interface Encoded {
  lines: Sentence[];
  directions: Directions;
  articles: { articleId: string; rows: number[]; say: number }[];
}

interface Appraised {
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
  readonly #witnesses: Article[];
  readonly #heard: Sentence[];
  readonly #articles: Map<string, Article>;
  readonly #voiceOf: (article: Article) => number;
  readonly #latest: number;
  readonly #fillers = new Map<Sentence, number>();
  readonly #evidence = new Map<Sentence, Evidence>();
  readonly #cosines = new Map<Sentence, Float32Array>();
  readonly #echoes = new Map<Sentence, number[]>();
  #encoded: Encoded | undefined;
  #centre: Float32Array | undefined;
  #isOvertaken: ((line: Sentence) => boolean) | undefined;

  constructor(story: Appraised) {
    this.#story = story;
    this.#parameters = story.parameters ?? byWordsAlone();
    const stressed = story.sentences.filter(({ position }) => position <= STRESSED_SENTENCES);
    this.#articles = new Map(byArticle(stressed).map((article) => [article[0].articleId, article]));
    this.#witnesses = evenly([...this.#articles.values()], WITNESSES);
    this.#heard = this.#witnesses.flat();
    this.#voiceOf = voices(this.#witnesses);
    this.#latest = stressed.reduce((latest, { published }) => Math.max(latest, published), -Infinity);
  }

  vectorOf(line: Sentence): Float32Array | undefined {
    return this.#story.knownVector?.(line);
  }

  knowsMeaningOf(line: Sentence): boolean {
    return judgesByMeaning(this.#parameters) && this.vectorOf(line) !== undefined;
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

  /** With the line's `echo`: how surely, from 0 to 1, it states what another language reports too and `told` does not. */
  asAddition(line: Sentence, told: readonly Sentence[]): { odds: number; echo: number } {
    const evidence = this.additionEvidence(line, told);
    return { odds: oddsOf(this.#parameters.addition, evidence), echo: evidence.features.echo ?? 0 };
  }

  /** Whether a later report, in any language, has revised a figure that it gives. */
  isOvertaken(line: Sentence): boolean {
    this.#isOvertaken ??= overtakenBy(this.#heard);
    return this.#isOvertaken(line);
  }

  /**
   * The line with the highest odds. While a few still wait for their vectors, they do not displace the one that
   * stands: they might lose again as soon as they have them.
   */
  best(
    lines: readonly Sentence[],
    oddsOf: (line: Sentence) => number,
    standing?: string,
  ): Sentence | undefined {
    const encoded = lines.filter((line) => this.vectorOf(line));
    const waits = 2 * encoded.length >= lines.length && encoded.some(({ text }) => text === standing);
    const rivals = waits ? encoded : lines;
    return rivals.length > 1 ? rivals[indexOfLargest(rivals.map(oddsOf))] : rivals[0];
  }

  additionEvidence(line: Sentence, told: readonly Sentence[]): Evidence {
    const { features, byMeaning } = additionEvidence(line, told, (one) => this.vectorOf(one));
    const doubts = {
      filler: chanceOf(this.asFiller(line)),
      stray: chanceOf(this.#strayOdds(line.articleId)),
    };
    return { features: { ...features, ...doubts, echo: this.#echoOf(line, told) }, byMeaning };
  }

  #echoOf(line: Sentence, told: readonly Sentence[]): number {
    const theirs = told.map((other) => this.#echoesOf(other));
    const gains = this.#echoesOf(line)
      .map((echo, at) => echo - Math.max(0, ...theirs.map((other) => other[at] ?? 0)))
      .filter((_, at) => this.#encodedLines.lines[at]?.lang !== line.lang)
      .sort((a, b) => b - a);
    const gain = Math.max(0, gains[Math.floor(gains.length / LINES_FOR_AN_ECHO)] ?? 0);
    // A paraphrase of what was told is no news, though a foreign article happens to word it the same way.
    return gain * (1 - Math.max(0, ...told.map((other) => this.#sameness(line, other))));
  }

  /** For each encoded line of the witnesses, the chance that it states the same. */
  #echoesOf(line: Sentence): number[] {
    const echoes = this.#echoes.get(line) ?? Array.from(this.#cosinesOf(line), (cosine) => sameFact(cosine));
    this.#echoes.set(line, echoes);
    return echoes;
  }

  /** With each encoded line of the witnesses; none if it has no vector itself. */
  #cosinesOf(line: Sentence): Float32Array {
    const vector = this.vectorOf(line);
    if (!vector) return new Float32Array();
    const cosines = this.#cosines.get(line) ?? this.#encodedLines.directions.products(vector);
    this.#cosines.set(line, cosines);
    return cosines;
  }

  get #encodedLines(): Encoded {
    if (this.#encoded) return this.#encoded;
    const lines = this.#heard.filter((line) => this.vectorOf(line));
    const directions = new Directions();
    for (const [row, line] of lines.entries()) directions.set(row, this.vectorOf(line) as Float32Array);
    const articles = Array.from(
      groupBy(lines.keys(), (row) => (lines[row] as Sentence).articleId),
      ([articleId, rows]) => ({
        articleId,
        rows,
        say: this.#sayOf(this.#articles.get(articleId) as Article),
      }),
    );
    this.#encoded = { lines, directions, articles };
    return this.#encoded;
  }

  #sameness(one: Sentence, other: Sentence): number {
    const [a, b] = [this.vectorOf(one), this.vectorOf(other)];
    return a && b ? sameFact(dot(a, b)) : 0;
  }

  /** A line's form, its age, and how many of the other articles say what it says. */
  evidence(line: Sentence): Evidence {
    let evidence = this.#evidence.get(line);
    if (!evidence) {
      evidence = fillerEvidence(line, this.vectorOf(line));
      const others = this.#witnesses.filter(([{ articleId }]) => articleId !== line.articleId);
      const later = others.filter(([{ published }]) => published > line.published);
      Object.assign(evidence.features, this.#byWords(line, others), this.#byMeaning(line), {
        stray: this.#strayOdds(line.articleId),
        followed: later.length / (others.length || 1),
        age: Math.log1p(Math.min(48, Math.max(0, this.#latest - line.published) / HOUR)),
      });
      this.#evidence.set(line, evidence);
    }
    return evidence;
  }

  #strayOdds(articleId: string): number {
    return this.#story.strayOdds?.get(articleId) ?? UNJUDGED;
  }

  #byWords(line: Sentence, others: readonly Article[]) {
    const rivals = others.filter(([{ lang }]) => lang === line.lang);
    const [headline, first] = this.#articles.get(line.articleId) ?? [];
    const restates = (one?: Sentence) =>
      one && headline?.position === 0 && one !== headline ? overlapIn(one, headline) : 0;
    // A report that opens with a scene has its real first sentence further down.
    const isGist = line.position > 1 && restates(line) > restates(first) + CLEARLY_MORE;
    return {
      ...(isGist && { firstSentence: 1, depth: 1 }),
      alone: Number(rivals.length === 0),
      wordsOfOwnHeadline: restates(line),
      wordsOfHeadlines: meanOf(rivals.map((one) => [overlapIn(line, one[0]), this.#sayOf(one)])),
    };
  }

  #byMeaning(line: Sentence) {
    const vector = this.vectorOf(line);
    if (!vector) return {};
    const all = this.#cosinesOf(line);
    const heard = this.#encodedLines.articles
      .filter(({ articleId }) => articleId !== line.articleId)
      .map(({ rows, say }) => ({ cosines: rows.map((row) => all[row] as number), say }));
    return {
      central: dot(vector, this.#centreOf(vector.length)),
      nearArticles: meanOf(heard.map(({ cosines, say }) => [Math.max(...cosines), say])),
      inArticles: meanOf(heard.map(({ cosines, say }) => [sameFact(Math.max(...cosines)), say])),
      inHeadlines: meanOf(heard.map(({ cosines, say }) => [sameFact(cosines[0]), say])),
    };
  }

  /** Where the story's statements lie, on the whole. */
  #centreOf(width: number): Float32Array {
    this.#centre ??= unit(
      this.#heard.reduce((sum, line) => {
        const vector = this.vectorOf(line);
        const say = chanceOf(-this.#strayOdds(line.articleId)) * chanceOf(-this.asFiller(line));
        return vector ? addScaled(sum, vector, say) : sum;
      }, new Float32Array(width) as Float32Array),
    );
    return this.#centre;
  }

  #sayOf(article: Article): number {
    const [{ published, articleId }] = article;
    const belongs = 1 - chanceOf(this.#strayOdds(articleId));
    return (
      belongs * this.#voiceOf(article) * Math.max(LEAST_SAY, 0.5 ** ((this.#latest - published) / HALF_LIFE))
    );
  }
}

const sameFact = (cosine = 0) => chanceOf(SAME_FACT.slope * (cosine - SAME_FACT.cosine));

const overlapIn = (a: Sentence, b: Sentence) => overlapOf(termsOf(a).stems, termsOf(b).stems);

function meanOf(items: readonly [value: number, weight: number][]): number {
  const total = items.reduce((sum, [, weight]) => sum + weight, 0);
  return total > 0 ? items.reduce((sum, [value, weight]) => sum + value * weight, 0) / total : 0;
}
