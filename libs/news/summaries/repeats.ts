import { dot } from '../../vectors/dense/index.ts';
import type { Candidate } from './candidates.ts';
import { ONE_NEWS_CYCLE } from './order.ts';
import { shareIn } from './terms.ts';

/** What tells whether a candidate says the same as another. */
export interface Saying {
  candidate: Candidate;
  stems: ReadonlySet<string>;
  vector?: Float32Array;
}

/** A sentence repeats the summary when this share of its stems is there already. */
const REPEATED_SHARE = { headline: 0.4, sentence: 0.7 };
/** The cosine of a paraphrase. Long sentences on one subject lie close even when each has something new. */
const PARAPHRASE = { short: { words: 12, cosine: 0.62 }, long: { words: 24, cosine: 0.85 } };
/** Reports of one day open by saying one thing in many ways, so between their openings less is enough. */
const RIVAL_OPENINGS = { share: 0.5, cosine: 0.65 };

/** Whether a candidate adds nothing to those chosen, whose stems are `said`, or makes one of them needless. */
export function repeats(saying: Saying, chosen: readonly Saying[], said: ReadonlySet<string>): boolean {
  if (chosen.length > 0 && shareIn(saying.stems, said) >= repeatedShare(saying)) return true;
  // A sentence that carries on from the one before it is close to that one by nature.
  return chosen.some((other) => other.candidate !== saying.candidate.after && sayTheSame(saying, other));
}

function sayTheSame(saying: Saying, other: Saying): boolean {
  const share = shareIn(other.stems, saying.stems);
  const cosine = saying.vector && other.vector ? dot(saying.vector, other.vector) : 0;
  if (share >= repeatedShare(other) || cosine >= paraphraseCosine(saying)) return true;
  if (!areRivalOpenings(saying.candidate, other.candidate)) return false;
  return cosine >= RIVAL_OPENINGS.cosine || shareIn(saying.stems, other.stems) >= RIVAL_OPENINGS.share;
}

function areRivalOpenings(a: Candidate, b: Candidate): boolean {
  return a.opens && b.opens && Math.abs(a.sentence.published - b.sentence.published) <= ONE_NEWS_CYCLE;
}

function repeatedShare({ candidate }: Saying): number {
  return candidate.sentence.position === 0 ? REPEATED_SHARE.headline : REPEATED_SHARE.sentence;
}

function paraphraseCosine({ candidate }: Saying): number {
  const { short, long } = PARAPHRASE;
  const length = (candidate.sentence.words - short.words) / (long.words - short.words);
  return short.cosine + (long.cosine - short.cosine) * Math.min(1, Math.max(0, length));
}
