/** A key, and how much it counts. */
export type Vote = [key: number, weight: number];

/** Only so many of a key's latest slots get its vote, so a search costs no more as the index grows. */
const DEPTH = 400;

/** An inverted index: for each key, slots in the order in which they were added. */
export class Postings {
  readonly #lists = new Map<number, number[]>();
  #votes = new Float32Array(1024);

  add(slot: number, keys: readonly Vote[]): void {
    if (slot >= this.#votes.length) this.#votes = new Float32Array(slot * 2);
    for (const [key] of keys) {
      const list = this.#lists.get(key);
      if (list) list.push(slot);
      else this.#lists.set(key, [slot]);
    }
  }

  remove(slot: number, keys: readonly Vote[]): void {
    for (const [key] of keys) {
      const list = this.#lists.get(key) ?? [];
      list.splice(list.indexOf(slot), 1);
      if (list.length === 0) this.#lists.delete(key);
    }
  }

  /**
   * The accepted slots with the most votes, best first. Ties go to the slot that was met first, so the result
   * does not depend on the numbers of the slots.
   */
  search(keys: readonly Vote[], count: number, accept: (slot: number) => boolean): number[] {
    const votes = this.#votes;
    const met: number[] = [];
    for (const [key, weight] of keys) {
      const list = this.#lists.get(key);
      if (!list) continue;
      for (let i = list.length - 1, end = Math.max(0, list.length - DEPTH); i >= end; i--) {
        const slot = list[i] as number;
        if (votes[slot] === 0) met.push(slot);
        (votes[slot] as number) += weight;
      }
    }
    const best: number[] = [];
    let least = 0;
    for (const slot of met) {
      const got = votes[slot] as number;
      if (got <= least || !accept(slot)) continue;
      let place = Math.min(best.length, count - 1);
      for (; place > 0 && (votes[best[place - 1] as number] as number) < got; place--) {
        best[place] = best[place - 1] as number;
      }
      best[place] = slot;
      if (best.length === count) least = votes[best[count - 1] as number] as number;
    }
    for (const slot of met) votes[slot] = 0;
    return best;
  }
}
