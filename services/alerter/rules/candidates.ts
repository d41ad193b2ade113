import type { Headline } from '../../../libs/events/index.ts';
import type { Task } from '../../../libs/stream/index.ts';
import type { Table } from '../../../libs/stream/state/index.ts';
import type { Alerted, Occasion } from '../alert.ts';

/** A story's latest revision that would fire a rule, but for its `about`. It outlasts the story's close. */
export interface Candidate {
  rule: string;
  story: Alerted;
  headlines: Headline[];
  occasions: Occasion[];
}

/** What waits for the encoder. */
export class Candidates {
  readonly #task: Task;
  readonly #stored: Table<Candidate>;
  /** The story of each. */
  readonly #stories = new Map<string, string>();

  constructor(task: Task) {
    this.#task = task;
    this.#stored = task.state.table('candidates');
    for (const [key, { story }] of this.#stored.entries()) this.#stories.set(key, story.id);
  }

  put(candidate: Candidate): void {
    const key = `${candidate.story.id}/${JSON.stringify(candidate.rule)}`;
    this.#stories.set(key, candidate.story.id);
    this.#stored.set(key, candidate);
  }

  /** That of one rule, or else all of the story's. */
  drop(storyId: string, rule?: string): void {
    if (this.#stories.size === 0) return;
    const prefix = `${storyId}/${rule === undefined ? '' : JSON.stringify(rule)}`;
    for (const [key] of this.#stored.entries({ prefix })) {
      this.#stories.delete(key);
      this.#stored.delete(key);
    }
  }

  /** The first few, but for those of stories that are set aside. */
  some(count: number): Candidate[] {
    const found: Candidate[] = [];
    for (const [key, storyId] of this.#stories) {
      if (found.length === count) break;
      if (!this.#task.isSetAside(storyId)) found.push(this.#stored.get(key) as Candidate);
    }
    return found;
  }
}
