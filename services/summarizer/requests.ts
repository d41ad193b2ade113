import type { Effect, Task } from '../../libs/stream/index.ts';
import type { Table } from '../../libs/stream/state/index.ts';

const LONGEST_RETRY = 15 * 60_000;

/** The requests of one effect, at most one for each story, under the story's id. */
export class StoryRequests<Item> {
  readonly #task: Task;
  readonly #effect: Effect<Item[]>;
  readonly #firstRetry: number;
  /** For each story whose last request failed, how many times in a row it has failed. */
  readonly #failures: Table<number>;

  constructor(task: Task, effect: Effect<Item[]>, firstRetry: number) {
    this.#task = task;
    this.#effect = effect;
    this.#firstRetry = firstRetry;
    this.#failures = task.state.table(effect.name);
  }

  /** Whether there is a request, though it may have failed and be waiting for its next turn. */
  isPending(storyId: string): boolean {
    return this.#task.awaits(this.#effect, storyId);
  }

  /** Whether an answer is worth waiting for: there is a request, and it has not failed. */
  isUnderWay(storyId: string): boolean {
    return this.#task.awaits(this.#effect, storyId) && !this.#failures.has(storyId);
  }

  /** Asks for what the story wants, unless it has a request already. Tells whether one is under way. */
  ask(storyId: string, wanted: () => Item[]): boolean {
    if (this.#task.awaits(this.#effect, storyId)) return !this.#failures.has(storyId);
    const items = wanted();
    if (items.length === 0) return false;
    this.#task.request(this.#effect, storyId, items);
    this.answered(storyId);
    return true;
  }

  answered(storyId: string): void {
    if (this.#failures.has(storyId)) this.#failures.delete(storyId);
  }

  /** Asks again later, and later still each time. */
  failed(storyId: string, items: Item[]): void {
    const failures = this.#failures.get(storyId) ?? 0;
    const notBefore = this.#task.now() + Math.min(this.#firstRetry * 2 ** failures, LONGEST_RETRY);
    this.#task.request(this.#effect, storyId, items, { notBefore });
    this.#failures.set(storyId, failures + 1);
  }

  cancel(storyId: string): void {
    if (this.#task.awaits(this.#effect, storyId)) this.#task.cancel(this.#effect, storyId);
    this.answered(storyId);
  }
}
