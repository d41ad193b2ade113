import { groupsOf } from '../../platform/collections/index.ts';
import { type State, sortable, type Table } from '../../stream/state/index.ts';
import { Frequencies } from './frequencies.ts';
import { Neighbours } from './neighbours.ts';
import { type Profile, profileOf } from './profile.ts';
import { type Sketch, sketchCodec } from './sketch.ts';

/** An open story, as the clusterer holds it in memory. */
export class Story {
  readonly id: string;
  /** The number of its first article. */
  readonly number: number;
  size = 0;
  /** The earliest and the latest date of its articles. */
  first = Number.POSITIVE_INFINITY;
  last = Number.NEGATIVE_INFINITY;
  /** Event time, and the count of all articles, when it last grew. */
  grewAt = Number.NEGATIVE_INFINITY;
  grewAfter = 0;
  /** Stories that an analyst took one of its articles out of. */
  apart: readonly string[] = [];
  /** Whether an analyst has merged it or taken an article out. Nothing then leaves it by itself. */
  pinned: true | undefined;
  /** Whether a replay brought one of its articles, so that it is kept until it is forgotten. */
  imported: true | undefined;
  /** In the order of their serials. */
  sketches: readonly Sketch[] = [];

  constructor(id: string, number: number) {
    this.id = id;
    this.number = number;
  }
}

/** A story is compared by this many of its articles, so its cost stops growing with it. */
export const SAMPLE_SIZE = 32;

type StoredStory = Omit<Story, 'sketches'> & { sketches: number[] };

/** The open stories with their sketches, in the store and in memory, and the indexes that follow from them. */
export class OpenStories {
  readonly frequencies = new Frequencies();
  readonly #neighbours = new Neighbours<Story>();
  readonly #stories = new Map<string, Story>();
  readonly #multilingual = new Set<Story>();
  readonly #profiles = new Map<Story, Profile>();
  readonly #storedStories: Table<StoredStory>;
  readonly #storedSketches: Table<Sketch>;

  constructor(state: State) {
    this.#storedStories = state.table('cluster-stories');
    this.#storedSketches = state.table('cluster-sketches', sketchCodec);
    const owners = new Map<number, Story>();
    for (const [id, stored] of this.#storedStories.entries()) {
      const story = Object.assign(new Story(id, stored.number), stored, { sketches: [] });
      this.#stories.set(id, story);
      for (const serial of stored.sketches) owners.set(serial, story);
    }
    for (const [, sketch] of this.#storedSketches.entries()) {
      const story = owners.get(sketch.serial) as Story;
      story.sketches = [...story.sketches, sketch];
      this.frequencies.count(sketch, 1);
      this.#neighbours.set(sketch, story);
      if (sketch.lang !== story.sketches[0]?.lang) this.#multilingual.add(story);
    }
  }

  get size(): number {
    return this.#stories.size;
  }

  /** How many span languages. */
  get multilingual(): number {
    return this.#multilingual.size;
  }

  get(id: string): Story | undefined {
    return this.#stories.get(id);
  }

  /** Oldest first. */
  filter(test: (story: Story) => boolean): Story[] {
    const found: Story[] = [];
    for (const story of this.#stories.values()) if (test(story)) found.push(story);
    return found.sort((a, b) => a.number - b.number || (a.id < b.id ? -1 : 1));
  }

  /** The next few in the order of their ids. */
  after(id: string, limit: number): Story[] {
    return Array.from(this.#storedStories.entries({ after: id, limit }), ([key]) => this.get(key) as Story);
  }

  near(probe: Profile, eligible: (story: Story) => boolean): Story[] {
    return this.#neighbours.near(probe, eligible);
  }

  profile(story: Story): Profile {
    const profile = this.#profiles.get(story) ?? profileOf(story.sketches, story.size);
    this.#profiles.set(story, profile);
    return profile;
  }

  /** Stores a story as it now is, with the newest sketch of all if one is given. */
  save(story: Story, sketch?: Sketch): void {
    if (sketch) {
      story.sketches = [...story.sketches, sketch];
      this.#storedSketches.set(sortable(sketch.serial), sketch);
      this.frequencies.count(sketch, 1);
      this.#neighbours.set(sketch, story);
    }
    while (story.sketches.length > SAMPLE_SIZE) this.dropSketch(story, mostDispensable(story.sketches));
    this.#stories.set(story.id, story);
    if (story.sketches.some(({ lang }) => lang !== story.sketches[0]?.lang)) this.#multilingual.add(story);
    else this.#multilingual.delete(story);
    this.#profiles.delete(story);
    this.#storedStories.set(story.id, toStored(story));
  }

  /** The story must be saved or deleted afterwards. */
  dropSketch(story: Story, articleId: string): void {
    const sketch = story.sketches.find((candidate) => candidate.articleId === articleId);
    if (!sketch) return;
    story.sketches = story.sketches.filter((other) => other !== sketch);
    this.#storedSketches.delete(sortable(sketch.serial));
    this.frequencies.count(sketch, -1);
    this.#neighbours.delete(sketch);
  }

  absorb(survivor: Story, other: Story): void {
    for (const sketch of other.sketches) this.#neighbours.set(sketch, survivor);
    survivor.sketches = [...survivor.sketches, ...other.sketches].sort((a, b) => a.serial - b.serial);
    survivor.size += other.size;
    survivor.first = Math.min(survivor.first, other.first);
    survivor.last = Math.max(survivor.last, other.last);
    survivor.grewAt = Math.max(survivor.grewAt, other.grewAt);
    survivor.grewAfter = Math.max(survivor.grewAfter, other.grewAfter);
    survivor.pinned ??= other.pinned;
    survivor.imported ??= other.imported;
    other.sketches = [];
    this.delete(other);
    this.save(survivor);
  }

  delete(story: Story): void {
    for (const { articleId } of story.sketches) this.dropSketch(story, articleId);
    this.#stories.delete(story.id);
    this.#multilingual.delete(story);
    this.#profiles.delete(story);
    this.#storedStories.delete(story.id);
  }
}

function toStored(story: Story): StoredStory {
  const { id, number, size, first, last, grewAt, grewAfter, apart, pinned, imported } = story;
  const sketches = story.sketches.map(({ serial }) => serial);
  return { id, number, size, first, last, grewAt, grewAfter, apart, pinned, imported, sketches };
}

/**
 * The middle article of the language that has the most. So the sample keeps every language, and both how the
 * story began, which stops it from drifting, and its latest turn.
 */
function mostDispensable(sketches: readonly Sketch[]): string {
  const largest = groupsOf(sketches, ({ lang }) => lang).reduce((a, b) => (b.length > a.length ? b : a));
  return (largest[Math.floor((largest.length - 1) / 2)] as Sketch).articleId;
}
