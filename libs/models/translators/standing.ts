import { languageName } from '../../language/tags/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import type { Step } from './backend.ts';

/** A sound model fails on a few texts in a hundred, and on more in a feed whose language was mistaken. */
const LATEST = 20;
const MOST_FAILED = 14;
const ASIDE_FOR = 6 * 3_600_000;

/** How each model's latest translations have fared. One whose output keeps failing is set aside. */
export class Standing {
  readonly #now: () => number;
  readonly #failed = new Map<string, boolean[]>();
  readonly #aside = new Map<string, { failure: Failure; until: number }>();

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Why the model is not to be used now, if it is not. */
  objectionTo({ model }: Step): Failure | undefined {
    const aside = this.#aside.get(model);
    return aside && this.#now() < aside.until ? aside.failure : undefined;
  }

  /** `fault` is what was wrong with one of its translations, if anything. */
  note(step: Step, fault: string | undefined): void {
    if (this.objectionTo(step)) return;
    const latest = [...(this.#failed.get(step.model) ?? []), fault !== undefined].slice(-LATEST);
    const failed = latest.filter(Boolean).length;
    this.#failed.set(step.model, failed > MOST_FAILED ? [] : latest);
    if (failed <= MOST_FAILED) return;
    const failure = new Failure(
      `the model from ${languageName(step.from)} to ${languageName(step.to)} is set aside for six hours: ` +
        `${failed} of its last ${latest.length} translations were bad (of the latest, ${fault})`,
    );
    this.#aside.set(step.model, { failure, until: this.#now() + ASIDE_FOR });
  }
}
