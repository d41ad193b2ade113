import { type Direction, products } from '../../../vectors/projection/index.ts';
import type { Sketch } from '../sketch.ts';
import { keyOf } from '../sparse.ts';
import { Postings } from './postings.ts';
import type { Query } from './query.ts';

/** A sketch is filed under its heaviest words, and looked for by more of them. */
const FILED_WORDS = 16;
const SEARCH_WORDS = 32;
/** How many sketches the votes pick, for a closer look. */
const SHORTLIST = { cells: 48, words: 24 };
/** How many stories become candidates. */
const CANDIDATES = { vector: 5, words: 4 };

const filedWords = ({ terms }: Sketch) => terms.words.slice(0, FILED_WORDS).map(keyOf);

/**
 * Finds the stories near an article or a story, by the recent sketches. Its answers depend only on which sketches it holds, provided
 * that they were added in the order of their serials.
 */
export class Neighbours<Story> {
  readonly #byCell = new Postings();
  readonly #byWord = new Postings();
  /** By serial. */
  readonly #slots = new Map<number, number>();
  readonly #gists: (Direction | undefined)[] = [];
  readonly #stories: (Story | undefined)[] = [];
  readonly #free: number[] = [];

  get size(): number {
    return this.#slots.size;
  }

  /** Files a sketch under a story. For one that is filed already, only the story changes. */
  set(sketch: Sketch, story: Story): void {
    let slot = this.#slots.get(sketch.serial);
    if (slot === undefined) {
      slot = this.#free.pop() ?? this.#stories.length;
      this.#slots.set(sketch.serial, slot);
      this.#byCell.add(slot, sketch.cells);
      this.#byWord.add(slot, filedWords(sketch));
      this.#gists[slot] = sketch.gist;
    }
    this.#stories[slot] = story;
  }

  delete(sketch: Sketch): void {
    const slot = this.#slots.get(sketch.serial);
    if (slot === undefined) return;
    this.#byCell.remove(slot, sketch.cells);
    this.#byWord.remove(slot, filedWords(sketch));
    this.#slots.delete(sketch.serial);
    this.#gists[slot] = undefined;
    this.#stories[slot] = undefined;
    this.#free.push(slot);
  }

  near({ gist, cells, words: lists }: Query, eligible: (story: Story) => boolean): Story[] {
    const accept = (slot: number) => eligible(this.#stories[slot] as Story);
    const words: number[] = [];
    for (const list of lists) {
      for (const entry of list.subarray(0, SEARCH_WORDS)) words.push(entry);
    }
    const byWords = this.#byWord.search(words, SHORTLIST.words, accept);
    if (!gist) return this.#firstStories(byWords, CANDIDATES.words + CANDIDATES.vector);

    const slots = this.#byCell.search(cells, SHORTLIST.cells, accept).concat(byWords);
    const directions = slots.map((slot) => this.#gists[slot]);
    const byVector = products(gist, directions)
      .map((closeness, i) => ({ closeness, slot: slots[i] as number }))
      .sort((a, b) => b.closeness - a.closeness)
      .map(({ slot }) => slot);
    const nearest = this.#firstStories(byVector, CANDIDATES.vector);
    return [...new Set([...nearest, ...this.#firstStories(byWords, CANDIDATES.words)])];
  }

  #firstStories(slots: readonly number[], count: number): Story[] {
    const stories: Story[] = [];
    for (const slot of slots) {
      const story = this.#stories[slot] as Story;
      if (!stories.includes(story) && stories.push(story) === count) break;
    }
    return stories;
  }
}
