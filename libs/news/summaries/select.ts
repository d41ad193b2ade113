import type { Repeats } from './repeats.ts';
import type { Candidate } from './sentence.ts';
import { termsOf } from './terms.ts';

/** A headline is a clipped sentence: it is quoted where it adds much that no full sentence has. */
const HEADLINE_WORTH = 0.5;
/** Only the densest candidates are ever chosen, so the search keeps to them. */
const SHORTLIST = 200;

interface Option {
  candidate: Candidate;
  /** Indexes into the weights. */
  terms: number[];
  worth: number;
}

/** Picks the sentences that cover the most weight within a word budget, each term counting once. */
export class Selection {
  readonly #options: Option[];
  readonly #weights: number[] = [];
  readonly #words: number;
  readonly #repeats: Repeats;

  constructor(
    candidates: readonly Candidate[],
    weights: ReadonlyMap<string, number>,
    words: number,
    repeats: Repeats,
  ) {
    const indexes = new Map<string, number>();
    const indexOf = (term: string) => {
      if (!indexes.has(term)) indexes.set(term, this.#weights.push(weights.get(term) ?? 0) - 1);
      return indexes.get(term) as number;
    };
    this.#words = words;
    this.#repeats = repeats;
    this.#options = candidates.map((candidate) => {
      const pairs = new Set(
        [candidate.sentence, ...(candidate.replaces ?? [])].flatMap((one) => [...termsOf(one).pairs]),
      );
      const worth = candidate.sentence.position === 0 ? HEADLINE_WORTH : 1;
      return { candidate, terms: Array.from(pairs, indexOf), worth };
    });
  }

  /** The weight that these candidates cover. */
  value(chosen: readonly Candidate[]): number {
    return this.#value(this.#optionsOf(chosen));
  }

  /** The best summary found with this opening: greedy, then improved by giving up one sentence at a time for others. */
  best(opening: Candidate): Candidate[] {
    const nothing = new Uint8Array(this.#weights.length);
    const shortlist = this.#options
      .map((option) => ({ option, density: this.#density(option, nothing) }))
      .sort((a, b) => b.density - a.density)
      .slice(0, Math.max(SHORTLIST, this.#words / 4))
      .map(({ option }) => option);
    let best = this.#fill(this.#optionsOf([opening]), shortlist);
    let value = this.#value(best);
    for (const dropped of best.slice(1).reverse()) {
      const kept = without(best, dropped);
      const other = this.#fill(
        kept,
        shortlist.filter((option) => option !== dropped),
      );
      const otherValue = this.#value(other);
      if (otherValue > value) [best, value] = [other, otherValue];
    }
    return best.map(({ candidate }) => candidate);
  }

  /** These candidates, and whatever else still fits. */
  extend(chosen: readonly Candidate[]): Candidate[] {
    return this.#fill(this.#optionsOf(chosen), this.#options).map(({ candidate }) => candidate);
  }

  #optionsOf(chosen: readonly Candidate[]): Option[] {
    return this.#options.filter(({ candidate }) => chosen.includes(candidate));
  }

  #fill(start: readonly Option[], options: readonly Option[]): Option[] {
    const chosen: Option[] = [];
    const covered = new Uint8Array(this.#weights.length);
    const open = new Set(options);
    let left = this.#words;
    const take = (option: Option) => {
      chosen.push(option);
      open.delete(option);
      left -= option.candidate.sentence.words;
      for (const term of option.terms) covered[term] = 1;
    };
    start.forEach(take);
    for (;;) {
      let next: Option | undefined;
      let densest = 0;
      for (const option of open) {
        const { sentence, after } = option.candidate;
        if (sentence.words > left || (after && !chosen.some(({ candidate }) => candidate === after)))
          continue;
        const density = this.#density(option, covered);
        if (density > densest) [next, densest] = [option, density];
      }
      if (!next) return chosen;
      if (
        this.#repeats.fits(
          next.candidate,
          chosen.map(({ candidate }) => candidate),
        )
      )
        take(next);
      else open.delete(next);
    }
  }

  #gain({ terms, worth }: Option, covered: Uint8Array): number {
    let gain = 0;
    for (const term of terms) if (!covered[term]) gain += this.#weights[term] as number;
    return gain * worth;
  }

  #density(option: Option, covered: Uint8Array): number {
    return this.#gain(option, covered) / option.candidate.sentence.words;
  }

  #value(chosen: readonly Option[]): number {
    const covered = new Uint8Array(this.#weights.length);
    let value = 0;
    for (const option of chosen.toSorted((a, b) => b.worth - a.worth)) {
      value += this.#gain(option, covered);
      for (const term of option.terms) covered[term] = 1;
    }
    return value;
  }
}

/** Without one option, and without those that hang on it. They come after it in `chosen`. */
function without(chosen: readonly Option[], dropped: Option): Option[] {
  const gone = new Set([dropped.candidate]);
  for (const { candidate } of chosen) if (candidate.after && gone.has(candidate.after)) gone.add(candidate);
  return chosen.filter(({ candidate }) => !gone.has(candidate));
}
