import { dot } from '../../vectors/dense/index.ts';
import type { Appraisal } from './appraisal.ts';
import { chanceOf } from './parameters.ts';
import type { Candidate, Sentence } from './sentence.ts';

/**
 * A line is quoted if it is at least this likely to add a fact. Words alone never make the judge sure. Nor does a
 * long summary of full texts, whose sentences share many words and mostly add something: it was fitted on teasers.
 */
const ADDS = { teaser: { byMeaning: 0.8, byWords: 0.65 }, fullText: { byMeaning: 0.6, byWords: 0.35 } };
/** What another language reports too is worth a risk of repeating: the bar for teasers falls by its echo, down to this. */
const LEAST_FOR_AN_ECHO = 0.5;
/** A quote has been said again by a line after which it would be less likely than this to add one. */
const SAID_AGAIN = 0.2;
/** Lines this close are paraphrases to any encoder, also to one that the judges were not fitted for. */
const PARAPHRASE = 0.85;

/** Tells what would only repeat the title or the quotes before it. */
export class Repeats {
  readonly #appraisal: Appraisal;
  readonly #title: Sentence[];

  constructor(appraisal: Appraisal, title: Sentence | undefined) {
    this.#appraisal = appraisal;
    this.#title = title ? [title] : [];
  }

  /** Whether a candidate says something new, and makes none of those chosen needless. */
  fits(candidate: Candidate, chosen: readonly Candidate[]): boolean {
    // A sentence that carries on from the one before it is close to that one by nature.
    const others = chosen.filter((other) => other !== candidate.after);
    return this.#adds(candidate, chosen) && !others.some((other) => this.#saysAgain(candidate, other));
  }

  /** Without those that add nothing where they stand. The first stays. */
  weed(inOrder: readonly Candidate[]): Candidate[] {
    const kept = inOrder.slice(0, 1);
    for (const candidate of inOrder.slice(1)) {
      if ((!candidate.after || kept.includes(candidate.after)) && this.#adds(candidate, kept))
        kept.push(candidate);
    }
    return kept;
  }

  #adds({ original, ofFullText }: Candidate, before: readonly Candidate[]): boolean {
    const told = [...this.#title, ...before.map((one) => one.original)];
    const { byMeaning, byWords } = ofFullText ? ADDS.fullText : ADDS.teaser;
    const { odds, echo } = this.#appraisal.asAddition(original, told);
    const bar = this.#appraisal.knowsMeaningOf(original)
      ? Math.max(LEAST_FOR_AN_ECHO, byMeaning - (ofFullText ? 0 : echo))
      : byWords;
    return chanceOf(odds) >= bar;
  }

  #saysAgain({ original: line }: Candidate, { original: other }: Candidate): boolean {
    const [a, b] = [this.#appraisal.vectorOf(line), this.#appraisal.vectorOf(other)];
    return (
      (a && b && dot(a, b) >= PARAPHRASE) ||
      chanceOf(this.#appraisal.asAddition(other, [line]).odds) < SAID_AGAIN
    );
  }
}
