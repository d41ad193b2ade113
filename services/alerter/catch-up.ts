/** A backlog comes in spurts, a feed or a batch of pages at a time. */
const QUIET = 20_000;
/** Some feeds are always late, so a quiet may never come. */
const LONGEST = 600_000;

/** Tells whether news that came while the monitor was away is still coming in. */
export class CatchUp {
  #spell: { began: number; latest: number } | undefined;

  /** Something late has come. */
  note(now: number): void {
    this.#spell = { began: this.#spell && this.#lasts(now) ? this.#spell.began : now, latest: now };
  }

  /** To be asked at every tick: the end of a spell is told once, though the next may begin at once. */
  isUnderWay(now: number): boolean {
    if (!this.#lasts(now) || now - (this.#spell?.began ?? now) >= LONGEST) this.#spell = undefined;
    return this.#spell !== undefined;
  }

  #lasts(now: number): boolean {
    return this.#spell !== undefined && Math.abs(now - this.#spell.latest) < QUIET;
  }
}
