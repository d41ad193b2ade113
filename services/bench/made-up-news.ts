import { type Embedded, packVector, toTime } from '../../libs/events/index.ts';
import type { Parameters } from '../../libs/news/parameters/index.ts';
import { readArticle, type Space, STEPS, seededRandom } from '../../libs/news/stories/index.ts';
import { directionOf } from '../../libs/vectors/projection/index.ts';
import { DAY } from './measure.ts';

type Report = Extract<Embedded, { kind: 'article' }>;

/** One article in so many follows up an earlier event. */
const FOLLOW_UPS = 3;
/** The filling takes its words in turn from so many headlines, since reading one costs as much as storing it. */
const POOL = 10_000;
/** One in so many has words of its own, and can be followed up. */
const FOLLOWED = 50;

/** A word's rank, by Zipf's law. */
export const rankOf = (random: () => number) => Math.floor(100_000 ** random());

const wordOf = (random: () => number) =>
  (rankOf(random) + 20_000).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'.charAt(+digit));

/** Headlines of two days in twelve languages, with vectors that are close for one event. */
export class MadeUpNews {
  count = 0;
  readonly #parameters: Parameters;
  readonly #languages: string[];
  readonly #total: number;
  readonly #pool: Report[] = [];

  constructor(parameters: Parameters, total: number) {
    this.#parameters = parameters;
    this.#languages = Object.keys(parameters.stories.projection.means).slice(0, 12);
    this.#total = total;
  }

  /** A follow-up is of an event of any age. Every other one is in another language, and shares no word with it. */
  next(): { record: Report; followsUp: boolean } {
    const n = this.count++;
    const followsUp = n % FOLLOW_UPS === 1 && n % FOLLOWED !== 0;
    const event = followsUp ? Math.floor((n * seededRandom(n)()) / FOLLOWED) * FOLLOWED : n;
    return { record: this.#report(n, event, followsUp && n % 2 === 0), followsUp };
  }

  filling(): Report {
    const n = this.count++;
    const like = n % FOLLOWED === 0 ? undefined : this.#pool[n % POOL];
    if (!like) {
      this.#pool[n % POOL] = this.#report(n, n, false);
      return this.#pool[n % POOL] as Report;
    }
    const { title, lang } = like.article;
    return { ...like, article: this.#article(n, title, lang) };
  }

  /** Spares the filling its projection: an article that is not followed up lies at a random place. */
  placeFilling(space: Space): Space['place'] {
    const random = seededRandom(1);
    const noise = new Int8Array(2 ** 22).map(() => (random() + random() - 1) * STEPS.lead);
    const { axes, mean } = this.#parameters.stories.projection;
    const direction = (width: number) => {
      const start = (this.count * 7) % (noise.length - width);
      return directionOf(noise.subarray(start, start + width));
    };
    return (vectors, lang) =>
      (this.count - 1) % FOLLOWED === 0
        ? space.place(vectors, lang)
        : { gist: direction(axes.length), lead: direction(mean.length), kinds: { roundUp: 0, routine: 0 } };
  }

  #report(n: number, event: number, isForeign: boolean): Report {
    const [shared, own] = [seededRandom(event * 7919), seededRandom(-1 - n * 7919)];
    const title = Array.from({ length: 12 }, (_, at) => wordOf(at < 8 && !isForeign ? shared : own));
    const lang = this.#languages[(event + Number(isForeign)) % this.#languages.length] ?? 'en';
    const article = this.#article(n, title.join(' '), lang);
    return { kind: 'article', article, vectors: this.#vectors(n, event), reading: readArticle(article) };
  }

  #article(n: number, title: string, lang: string): Report['article'] {
    const seen = toTime((2 * DAY * n) / this.#total);
    const id = (Math.imul(n, 0x9e3779b1) >>> 0).toString(16).padStart(20, '0');
    return {
      id,
      title,
      text: '',
      lang,
      source: `outlet ${n % 1999}`,
      published: seen,
      seen,
      backfill: false,
    };
  }

  #vectors(n: number, event: number): Report['vectors'] {
    const { encoder, stories } = this.#parameters;
    const [shared, own] = [seededRandom(1 + event * 7919), seededRandom(-2 - n * 7919)];
    const lead = new Float32Array(stories.projection.mean);
    for (let i = 0; i < lead.length; i++)
      (lead[i] as number) += (shared() - 0.5) * 0.16 + (own() - 0.5) * 0.06;
    return { encoder, lead: packVector(lead) };
  }
}
