import { groupBy } from '../../../platform/collections/index.ts';
import type { State, Table } from '../../../stream/state/index.ts';
import { Frequencies } from '../frequencies.ts';
import type { Profile } from '../profile.ts';
import type { Sketch } from '../sketch.ts';
import { ClosingOrder, type Line } from './closing-order.ts';
import { Earlier, type Span } from './earlier.ts';
import { Neighbours } from './neighbours.ts';
import { queryOf } from './query.ts';
import { mostDispensable, SAMPLE_SIZE, Samples } from './samples.ts';
import { type Standing, type Story, standingOf, storyCodec } from './story.ts';

/** How many stories the earlier sketches add to the candidates. */
const CANDIDATES = { vector: 3, words: 2 };

/** How many of the latest sketches are recent, and how many at a time cease to be. A store keeps its size of block. */
export interface Window {
  sketches: number;
  block: number;
}

/** A start reads them all, which takes a few seconds. */
const WINDOW: Window = { sketches: 32_768, block: 1024 };

export interface Bounds {
  closeAfter: number;
  maxOpenArticles: number;
  window?: Window | undefined;
}

interface Counts {
  stories: number;
  articles: number;
  /** Stories that span languages. */
  multilingual: number;
}

interface Ledger extends Counts, Span {
  /** Sketches are recent from this serial on. */
  recentFrom: number;
}

const LEDGER = 'open';

/**
 * The open stories with their sketches, which are in the store. The heap has the recent sketches' index, frequencies
 * and stories, and packed memory an index of the earlier ones. All of that follows from the store.
 */
export class OpenStories {
  readonly frequencies = new Frequencies();
  readonly #recent = new Neighbours<Story>();
  readonly #earlier: Earlier;
  readonly #samples: Samples;
  readonly #order: ClosingOrder;
  readonly #stored: Table<Story>;
  readonly #ledgers: Table<Ledger>;
  readonly #ledger: Ledger;
  readonly #closeAfter: number;
  readonly #window: Window;
  readonly #resolve: (id: string) => string;
  /** One object for each story that has a recent sketch, or has been used since the last `settle`. */
  readonly #held = new Map<string, Story>();
  readonly #used = new Set<Story>();
  /** The last search of the earlier sketches in this change, with the latest sketch that it was for. */
  #searched: { sketch: Sketch | undefined; found: ReturnType<Earlier['near']> } | undefined;

  /** `resolve` gives the story that a merged one is now part of. */
  constructor(state: State, bounds: Bounds, resolve: (id: string) => string) {
    this.#closeAfter = bounds.closeAfter;
    this.#window = bounds.window ?? WINDOW;
    this.#resolve = resolve;
    this.#samples = new Samples(state);
    this.#order = new ClosingOrder(state);
    this.#stored = state.table('cluster-open', storyCodec);
    this.#ledgers = state.table('cluster-progress');
    const empty = { stories: 0, articles: 0, multilingual: 0, first: 0, next: 0, recentFrom: 0 };
    this.#ledger = this.#ledgers.get(LEDGER) ?? empty;
    const { first } = this.#ledger;
    this.#earlier = new Earlier(state, this.#ledger, this.#window.block, bounds.maxOpenArticles);
    if (this.#ledger.first > first) this.#ledgers.set(LEDGER, this.#ledger);
    this.#loadRecent();
  }

  get counts(): Readonly<Counts> {
    return this.#ledger;
  }

  has(id: string): boolean {
    return this.#held.has(id) || this.#stored.has(id);
  }

  /** The same object until the next `settle`. */
  get(id: string): Story | undefined {
    const held = this.#held.get(id);
    const story = held ?? this.#stored.get(id);
    if (story && !held) this.#hold(story);
    return story;
  }

  /** The next few in the order of their ids. */
  after(id: string, limit: number): Story[] {
    return Array.from(this.#stored.entries({ after: id, limit }), ([key]) => this.get(key) as Story);
  }

  /** Those that have not grown for longest. */
  quietest(line: Line, limit: number, upTo?: number): Story[] {
    return this.#order.first(line, limit, upTo).map((id) => this.get(id) as Story);
  }

  near(probe: Profile, eligible: (story: Story) => boolean): Story[] {
    const query = queryOf(probe);
    const found = new Set(this.#recent.near(query, eligible));
    const take = (ids: readonly string[], count: number) => {
      const taken = new Set<Story>();
      for (const id of ids) {
        const story = this.get(id) ?? this.get(this.#resolve(id));
        if (!story || !eligible(story)) continue;
        found.add(story);
        if (taken.add(story).size === count) return;
      }
    };
    const sketch = probe.sketches.at(-1);
    // That search is the dearest. A pair is spared it if its second article has just had one, as its first did before.
    if (probe.size !== 2 || !this.#searched || this.#searched.sketch !== sketch)
      this.#searched = { sketch, found: this.#earlier.near(query) };
    const { byVector, byWords } = this.#searched.found;
    take(byVector, CANDIDATES.vector);
    take(byWords, CANDIDATES.words + (query.gist ? 0 : CANDIDATES.vector));
    return [...found];
  }

  /** In the order of their serials. */
  sample(story: Story): readonly Sketch[] {
    return this.#samples.of(story);
  }

  profile(story: Story): Profile {
    return this.#samples.profile(story);
  }

  /** Stores a story as it now is, with the newest sketch of all if one is given. */
  save(story: Story, sketch?: Sketch): void {
    let sample = this.sample(story);
    if (sketch) {
      sample = [...sample, sketch];
      this.#samples.write(story, sketch);
      this.#index(sketch, story);
    }
    while (sample.length > SAMPLE_SIZE) sample = this.#without(sample, mostDispensable(sample));
    this.#samples.assign(story, sample);
    story.multilingual = sample.some(({ lang }) => lang !== sample[0]?.lang);
    story.late = story.grewAt - story.last >= this.#closeAfter;
    this.#restate(story, standingOf(story));
    this.#hold(story);
    this.#stored.set(story.id, story);
  }

  /** The story must be saved or deleted afterwards. */
  dropSketch(story: Story, articleId: string): void {
    const sample = this.sample(story);
    const sketch = sample.find((candidate) => candidate.articleId === articleId);
    if (sketch) this.#samples.assign(story, this.#without(sample, sketch));
  }

  /** The same for all its sketches. */
  dropSample(story: Story): void {
    if (this.#isRecent(story)) for (const sketch of this.sample(story)) this.#unindex(sketch);
    for (const serial of story.serials) this.#samples.erase(serial);
    this.#samples.assign(story, []);
  }

  absorb(survivor: Story, other: Story): void {
    const taken = this.sample(other);
    for (const sketch of taken) {
      this.#samples.write(survivor, sketch);
      if (sketch.serial >= this.#ledger.recentFrom) this.#recent.set(sketch, survivor);
    }
    this.#samples.assign(
      survivor,
      [...this.sample(survivor), ...taken].sort((a, b) => a.serial - b.serial),
    );
    survivor.size += other.size;
    survivor.first = Math.min(survivor.first, other.first);
    survivor.last = Math.max(survivor.last, other.last);
    survivor.grewAt = Math.max(survivor.grewAt, other.grewAt);
    survivor.grewAfter = Math.max(survivor.grewAfter, other.grewAfter);
    survivor.pinned ??= other.pinned;
    survivor.imported ??= other.imported;
    this.#samples.assign(other, []);
    this.delete(other);
    this.save(survivor);
  }

  delete(story: Story): void {
    this.dropSample(story);
    this.#restate(story, undefined);
    this.#held.delete(story.id);
    this.#stored.delete(story.id);
  }

  /** Lets go of what only leads to stories that have been quiet since this time. */
  expire(quietSince: number, blocks: number): void {
    this.#earlier.expire(quietSince, blocks);
  }

  /** Ends a change: it stores the counts, and frees memory. No story or sketch from before may be used afterwards. */
  settle(eventTime: number): void {
    const { sketches, block } = this.#window;
    while (this.#recent.size >= sketches + block) {
      const oldest = [...this.#samples.from(this.#ledger.recentFrom, block)];
      this.#earlier.add(oldest, eventTime);
      for (const { storyId, sketch } of oldest) {
        this.#unindex(sketch);
        this.#used.add(this.get(storyId) as Story);
        this.#ledger.recentFrom = sketch.serial + 1;
      }
    }
    this.#ledgers.set(LEDGER, this.#ledger);
    this.release();
  }

  /** The same after mere reading. */
  release(): void {
    const earlier = [...this.#used].filter((story) => !this.#isRecent(story));
    for (const { id } of earlier) this.#held.delete(id);
    this.#used.clear();
    this.#searched = undefined;
    this.#samples.trim(earlier);
  }

  #loadRecent(): void {
    const recent = [...this.#samples.from(this.#ledger.recentFrom)];
    const byStory = groupBy(recent, ({ storyId }) => storyId);
    // In the store's order, which reads each of its pages once.
    for (const id of [...byStory.keys()].sort()) {
      const story = this.get(id) as Story;
      const sketches = byStory.get(id)?.map(({ sketch }) => sketch) ?? [];
      if (sketches.length === story.serials.length) this.#samples.assign(story, sketches);
    }
    for (const { storyId, sketch } of recent) this.#index(sketch, this.get(storyId) as Story);
    this.#used.clear();
  }

  #hold(story: Story): void {
    this.#held.set(story.id, story);
    this.#used.add(story);
  }

  #isRecent({ serials }: Story): boolean {
    return (serials.at(-1) ?? -1) >= this.#ledger.recentFrom;
  }

  #index(sketch: Sketch, story: Story): void {
    this.frequencies.count(sketch, 1);
    this.#recent.set(sketch, story);
  }

  #unindex(sketch: Sketch): void {
    if (sketch.serial < this.#ledger.recentFrom) return;
    this.frequencies.count(sketch, -1);
    this.#recent.delete(sketch);
  }

  #without(sample: readonly Sketch[], sketch: Sketch): Sketch[] {
    this.#unindex(sketch);
    this.#samples.erase(sketch.serial);
    return sample.filter((other) => other !== sketch);
  }

  #restate(story: Story, now: Standing | undefined): void {
    const [ledger, before] = [this.#ledger, story.stored];
    ledger.stories += Number(now !== undefined) - Number(before !== undefined);
    ledger.articles += (now?.size ?? 0) - (before?.size ?? 0);
    ledger.multilingual += Number(now?.multilingual ?? false) - Number(before?.multilingual ?? false);
    this.#order.move(story.id, before, now);
    story.stored = now;
  }
}
