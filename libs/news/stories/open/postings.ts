import { keyOf, weightOf } from '../sparse.ts';

/** Only so many of a key's latest slots get its vote, so a search costs no more as the index grows. */
const DEPTH = 400;
/** Slots are sorted into so many piles by their votes, which is all the order that a shortlist needs. */
const PILES = 128;

/** An inverted index: for each key, slots in the order in which they were added. */
export class Postings {
  readonly #lists = new Map<number, number[]>();
  #votes = new Int32Array(1024);
  /** The slots that a search has met, and for each the one after it in its pile. */
  #met = new Int32Array(1024);
  #next = new Int32Array(1024);
  readonly #piles = new Int32Array(PILES + 1);

  add(slot: number, keys: Iterable<number>): void {
    if (slot >= this.#votes.length) {
      this.#votes = new Int32Array(slot * 2);
      this.#met = new Int32Array(slot * 2);
      this.#next = new Int32Array(slot * 2);
    }
    for (const key of keys) {
      const list = this.#lists.get(key);
      if (list) list.push(slot);
      else this.#lists.set(key, [slot]);
    }
  }

  remove(slot: number, keys: Iterable<number>): void {
    for (const key of keys) {
      const list = this.#lists.get(key) ?? [];
      if (list[0] === slot) list.shift();
      else list.splice(list.indexOf(slot), 1);
      if (list.length === 0) this.#lists.delete(key);
    }
  }

  /**
   * The accepted slots with about the most votes, best first. Ties go to the slot that was met first, so the
   * result does not depend on the numbers of the slots.
   */
  search(entries: readonly number[], count: number, accept: (slot: number) => boolean): number[] {
    this.#pile(entries);
    const best: number[] = [];
    for (let pile = PILES; pile >= 0 && best.length < count; pile--) {
      for (
        let at = this.#piles[pile] as number;
        at >= 0 && best.length < count;
        at = this.#next[at] as number
      ) {
        if (accept(this.#met[at] as number)) best.push(this.#met[at] as number);
      }
    }
    return best;
  }

  #pile(entries: readonly number[]): void {
    const votes = this.#votes;
    const met = this.#met;
    let found = 0;
    let most = 0;
    for (const entry of entries) {
      const list = this.#lists.get(keyOf(entry));
      if (!list) continue;
      const vote = 1 + weightOf(entry) * weightOf(entry);
      for (let i = list.length - 1, end = Math.max(0, list.length - DEPTH); i >= end; i--) {
        const slot = list[i] as number;
        const got = (votes[slot] as number) + vote;
        // Written so as to spare the processor a branch that it cannot foresee.
        met[found] = slot;
        found += Number(got === vote);
        if (got > most) most = got;
        votes[slot] = got;
      }
    }
    const piles = this.#piles.fill(-1);
    const pilesPerVote = PILES / most;
    for (let at = found - 1; at >= 0; at--) {
      const slot = met[at] as number;
      const pile = ((votes[slot] as number) * pilesPerVote) | 0;
      this.#next[at] = piles[pile] as number;
      piles[pile] = at;
      votes[slot] = 0;
    }
  }
}
