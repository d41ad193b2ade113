import { packVector, unpackDirection } from '../../../libs/events/index.ts';
import { type Encoder, vectorsOfHeadlines } from '../../../libs/models/encoder/index.ts';
import { closeness, type Direction, type Space } from '../../../libs/news/stories/index.ts';
import { toDirection } from '../../../libs/vectors/projection/index.ts';
import type { Report } from '../story.ts';

/**
 * Two articles this close in the fitted space may well be of one event. On model-labelled headlines it removes nine
 * in ten false blind spots, at the price of half the true ones.
 */
const NEAR = 0.4;

/** Enough of a story's headlines to stand for it. */
const MOST_HEADLINES = 30;

/** Other alerts wait for those that carry no vector, so these take turns with new articles, and do not queue behind body sentences. */
const HEADLINES_AT_A_TIME = 128;

type Headline = Pick<Report, 'title' | 'lang' | 'meaning'>;

const keyOf = ({ title, lang }: Headline) => `${lang} ${title}`;

/** Looks for a link that clustering may have missed, with more generosity than a join can afford. */
export class NearStories {
  readonly #space: Space;
  /** Those of the last search, most of which the next one needs again. */
  #directions = new Map<string, Direction | undefined>();

  constructor(space: Space) {
    this.#space = space;
  }

  get spaceName(): string {
    return this.#space.name;
  }

  /** The mean of the leads that the headlines carry. It needs no encoder. */
  leadOf(story: readonly Headline[]): Direction | undefined {
    const leads = story.slice(0, MOST_HEADLINES).flatMap(({ meaning, lang }) => {
      if (!meaning?.lead) return [];
      const vectors = { encoder: meaning.encoder, lead: packVector(unpackDirection(meaning.lead)) };
      return this.#space.place(vectors, lang)?.lead ?? [];
    });
    const sumAt = (at: number) =>
      leads.reduce((sum, { values, scale }) => sum + (values[at] ?? 0) * scale, 0);
    return leads[0] && toDirection(Array.from(leads[0].values, (_, at) => sumAt(at)));
  }

  async anyNear(
    story: readonly Headline[],
    others: readonly Headline[],
    encoder: Encoder,
    onProgress: () => void,
  ): Promise<boolean> {
    const own = story.slice(0, MOST_HEADLINES);
    await this.#place([...own, ...others], encoder, onProgress);
    const directionsOf = (headlines: readonly Headline[]) =>
      headlines.flatMap((headline) => this.#directions.get(keyOf(headline)) ?? []);
    const ours = directionsOf(own);
    return directionsOf(others).some((theirs) =>
      ours.some((direction) => closeness(direction, theirs) >= NEAR),
    );
  }

  async #place(headlines: readonly Headline[], encoder: Encoder, onProgress: () => void): Promise<void> {
    const known = this.#directions;
    const missing = headlines.filter((headline) => headline.title && !known.has(keyOf(headline)));
    for (let start = 0; start < missing.length; start += HEADLINES_AT_A_TIME) {
      const some = missing.slice(start, start + HEADLINES_AT_A_TIME);
      const vectors = await vectorsOfHeadlines(encoder, some, { purpose: 'stories' });
      some.forEach((headline, index) => {
        const vector = vectors[index];
        const lead = vector && packVector(vector);
        known.set(
          keyOf(headline),
          lead ? this.#space.place({ encoder: encoder.name, lead }, headline.lang)?.gist : undefined,
        );
      });
      onProgress();
    }
    this.#directions = new Map(headlines.map(keyOf).map((key) => [key, known.get(key)]));
  }
}
