import { randomUUID } from 'node:crypto';
import type { Claim } from './shares.ts';

/**
 * One copy's part in draining a stage. The copy that wants a drain names it in a rebalance; every copy flushes
 * its tasks and says so in another; and then the drain is no longer in anyone's share.
 */
export class Drains {
  readonly #flush: () => Promise<void>;
  readonly #rejoin: () => void;
  readonly #wanted = new Map<string, () => void>();
  #announced: string[] = [];
  #taken = new Map<string, { through: boolean }>();

  /** `flush` takes all of this copy's tasks through a drain. */
  constructor(flush: () => Promise<void>, rejoin: () => void) {
    this.#flush = flush;
    this.#rejoin = rejoin;
  }

  /** Resolves when every task of the stage, wherever it runs, has been through a drain that began after now. */
  want(): Promise<void> {
    return new Promise((resolve) => {
      this.#wanted.set(randomUUID(), resolve);
      this.#rejoin();
    });
  }

  announce(): Pick<Claim, 'wanted' | 'drained'> {
    this.#announced = [...this.#wanted.keys()];
    const drained = [...this.#taken].filter(([, { through }]) => through).map(([drain]) => drain);
    return { wanted: this.#announced, drained };
  }

  /** Takes the answer to the last announcement. When this copy's tasks have changed, its part begins again. */
  accept(unfinished: readonly string[], tasksChanged: boolean): void {
    for (const drain of this.#announced.filter((announced) => !unfinished.includes(announced))) {
      this.#wanted.get(drain)?.();
      this.#wanted.delete(drain);
    }
    const earlier = tasksChanged ? undefined : this.#taken;
    this.#taken = new Map(unfinished.map((drain) => [drain, earlier?.get(drain) ?? this.#begin(drain)]));
  }

  #begin(drain: string): { through: boolean } {
    const part = { through: false };
    void this.#flush().then(() => {
      part.through = true;
      if (this.#taken.get(drain) === part) this.#rejoin();
    });
    return part;
  }
}
