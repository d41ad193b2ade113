import { cellsOf } from './cells.ts';
import { along } from './direction.ts';
import { Postings, type Vote } from './postings.ts';
import { type Profile, sumOf } from './profile.ts';
import { type Sketch, termOf, weightOf } from './sketch.ts';

/** In standard deviations. A sketch lies in about 25 cells, and a search looks into about 100. */
const FILED_REACH = 2.5;
const SEARCH_REACH = 1.96;
/** A sketch is filed under its heaviest words, and looked for by more of them. */
const FILED_WORDS = 16;
const SEARCH_WORDS = 32;
/** A story is looked for by the words of its latest articles. */
const SEARCH_SKETCHES = 3;
/** How many sketches the votes pick, for a closer look. */
const SHORTLIST = { cells: 48, words: 24 };
/** How many stories become candidates. */
const CANDIDATES = { vector: 5, words: 4 };

/**
 * Finds the stories near an article or a story. Its answers depend only on which sketches it holds, provided
 * that they were added in the order of their serials.
 */
export class Neighbours<Story> {
  readonly #byCell = new Postings();
  readonly #byWord = new Postings();
  readonly #slots = new Map<Sketch, number>();
  readonly #sketches: (Sketch | undefined)[] = [];
  readonly #stories: (Story | undefined)[] = [];
  readonly #free: number[] = [];

  /** Files a sketch under a story. For one that is filed already, only the story changes. */
  set(sketch: Sketch, story: Story): void {
    let slot = this.#slots.get(sketch);
    if (slot === undefined) {
      slot = this.#free.pop() ?? this.#sketches.length;
      this.#slots.set(sketch, slot);
      this.#byCell.add(slot, filedCells(sketch));
      this.#byWord.add(slot, heaviestWords(sketch, FILED_WORDS));
    }
    this.#sketches[slot] = sketch;
    this.#stories[slot] = story;
  }

  delete(sketch: Sketch): void {
    const slot = this.#slots.get(sketch);
    if (slot === undefined) return;
    this.#byCell.remove(slot, filedCells(sketch));
    this.#byWord.remove(slot, heaviestWords(sketch, FILED_WORDS));
    this.#slots.delete(sketch);
    this.#sketches[slot] = undefined;
    this.#stories[slot] = undefined;
    this.#free.push(slot);
  }

  near({ sketches, lengths }: Profile, eligible: (story: Story) => boolean): Story[] {
    const storyAt = (slot: number) => this.#stories[slot] as Story;
    const accept = (slot: number) => eligible(storyAt(slot));
    const first = (slots: number[], count: number) => [...new Set(slots.map(storyAt))].slice(0, count);

    const words = sketches.slice(-SEARCH_SKETCHES).flatMap((sketch) => heaviestWords(sketch, SEARCH_WORDS));
    const byWords = this.#byWord.search(words, SHORTLIST.words, accept);
    const gist = sumOf(sketches, 'gist');
    if (!gist || lengths.gist === 0) return first(byWords, CANDIDATES.words + CANDIDATES.vector);

    const byCells = this.#byCell.search(
      cellsOf(gist, 1 / lengths.gist, SEARCH_REACH),
      SHORTLIST.cells,
      accept,
    );
    const byVector = [...byCells, ...byWords]
      .map((slot) => {
        const direction = this.#sketches[slot]?.vectors?.gist;
        return { slot, closeness: direction ? along(gist, direction) : 0 };
      })
      .sort((a, b) => b.closeness - a.closeness)
      .map(({ slot }) => slot);
    return [...new Set([...first(byVector, CANDIDATES.vector), ...first(byWords, CANDIDATES.words)])];
  }
}

function filedCells({ vectors }: Sketch): Vote[] {
  return vectors ? cellsOf(vectors.gist.values, vectors.gist.scale, FILED_REACH) : [];
}

function heaviestWords({ terms }: Sketch, count: number): Vote[] {
  const votes: Vote[] = [];
  for (const entry of terms.words.subarray(0, count)) votes.push([termOf(entry), 1 + weightOf(entry) ** 2]);
  return votes;
}
