import type { Matrix } from 'ml-matrix';
import { firstGuess } from './first-guess.ts';
import { procrustes, transform, type Vectors } from './rotation.ts';
import { blendedMatches } from './sinkhorn.ts';

const GUESSED_WORDS = 2000;

/** Soft matches between samples of the commonest words shake off a poor guess; sharp ones then settle it. */
const SEARCH = { words: 2500, share: 0.6, temperature: 0.05 };
const POLISH = { words: 4000, share: 1, temperature: 0.03 };
const ROUNDS = [...Array.from({ length: 16 }, () => SEARCH), POLISH, POLISH];

/** Told before each round. It may throw to stop the work. */
export type OnRound = (round: number, rounds: number) => void | Promise<void>;

/** Park and Miller's generator, so that the same files give the same result. */
function randomNumbers(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/**
 * Wasserstein Procrustes (Grave, Joulin and Berthet): finds the rotation and the matching together, by turns.
 * The vectors are centred, of unit length, and commonest first.
 */
export async function wassersteinProcrustes(
  sources: Vectors,
  targets: Vectors,
  onRound: OnRound,
): Promise<Matrix> {
  const commonest = (vectors: Vectors, most: number) =>
    vectors.slice(0, Math.min(most, sources.length, targets.length));
  const random = randomNumbers();
  let rotation = firstGuess(commonest(sources, GUESSED_WORDS), commonest(targets, GUESSED_WORDS));
  for (const [done, { words, share, temperature }] of ROUNDS.entries()) {
    await onRound(done + 1, ROUNDS.length);
    const sample = (vectors: Vectors) =>
      commonest(vectors, words).filter((_, at) => at === 0 || random() < share);
    const batch = sample(sources);
    rotation = procrustes(batch, blendedMatches(transform(rotation, batch), sample(targets), temperature));
  }
  return rotation;
}
