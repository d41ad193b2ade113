import type { Audience } from '../documents/index.ts';
import type { ReadModel } from '../model/index.ts';
import { EVERY_STORY } from '../queries.ts';
import { type Row, rowOf } from './rows.ts';

/** A dashboard shows the best 20 of these that pass its filters. Each has at most six series. */
const MOST_STORIES = 100;
const BEST_OF_ALL = 40;
/** The other places go to the best of each topic, language, country and tag among so many. */
const CONSIDERED = 200;
const BEST_OF_EACH = 3;

const SHOWN = { ...EVERY_STORY, status: 'open', routine: false, muted: false, limit: CONSIDERED } as const;

/** The stories of a dashboard, few enough to be series of their own. */
export class Wall {
  readonly #model: ReadModel;
  readonly #audience: Audience;
  #rows = new Map<string, Row>();

  constructor(model: ReadModel, audience: Audience) {
    this.#model = model;
    this.#audience = audience;
  }

  /** The best first. Only those that were revised since the last call are read again. */
  async rows(): Promise<Row[]> {
    const { items } = await this.#model.listing.list(SHOWN);
    const subjects = items.map(({ about, languages, tags = [] }) => [
      `topic ${about?.topic}`,
      ...languages.map((lang) => `lang ${lang}`),
      ...(about?.countries ?? []).map((code) => `place ${code}`),
      ...tags.map((tag) => `tag ${tag}`),
    ]);
    const places = placesOf(subjects);
    const rows = items
      .filter((_, place) => places.has(place))
      .map((story) => {
        const known = this.#rows.get(story.id);
        return known?.revision === story.revision ? known : rowOf(story, this.#model, this.#audience);
      });
    this.#rows = new Map(rows.map((row) => [row.labels.story, row]));
    return rows;
  }
}

/** The best of all, then the best story of every subject, then the second best, while there is room. */
function placesOf(subjects: readonly string[][]): Set<number> {
  const seen = new Map<string, number>();
  const turns = subjects.map((own, place) => {
    const turn = Math.min(...own.map((subject) => seen.get(subject) ?? 0));
    for (const subject of own) seen.set(subject, (seen.get(subject) ?? 0) + 1);
    return { place, turn: place < BEST_OF_ALL ? -1 : Math.min(turn, BEST_OF_EACH) };
  });
  return new Set(
    turns
      .sort((a, b) => a.turn - b.turn)
      .slice(0, MOST_STORIES)
      .map(({ place }) => place),
  );
}
