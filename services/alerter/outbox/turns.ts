import type { Task } from '../../../libs/stream/index.ts';
import type { Table } from '../../../libs/stream/state/index.ts';

/**
 * Which destinations may be posted to. Each has one delivery under way at most, so that no post is on its way when
 * the answer to another asks for silence.
 */
export class Turns {
  readonly #task: Task;
  /** The destination of each delivery that is under way. */
  readonly #underWay = new Map<string, string>();
  /** By the wall clock. They outlast a restart, as the receiver's wish does. */
  readonly #silences: Table<{ since: number; wait: number }>;
  /** Until a restart, which may bring another address. */
  readonly #paused = new Set<string>();

  constructor(task: Task) {
    this.#task = task;
    this.#silences = task.state.table('silences');
  }

  /** The destinations that must wait. A clock that was set back ends a silence. */
  taken(): Set<string> {
    const now = this.#task.now();
    const silent = [...this.#silences.entries()].filter(
      ([, { since, wait }]) => now >= since && now - since < wait,
    );
    return new Set([...this.#underWay.values(), ...this.#paused, ...silent.map(([name]) => name)]);
  }

  begin(id: string, destination: string): void {
    this.#underWay.set(id, destination);
    if (this.#silences.has(destination)) this.#silences.delete(destination);
  }

  end(id: string): void {
    this.#underWay.delete(id);
  }

  silence(destination: string, wait: number): void {
    this.#silences.set(destination, { since: this.#task.now(), wait });
  }

  pause(destination: string): void {
    this.#paused.add(destination);
  }
}
