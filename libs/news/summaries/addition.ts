import { addScaled, dot, unit } from '../../vectors/dense/index.ts';
import type { Evidence } from './parameters.ts';
import type { Sentence } from './sentence.ts';
import { shareIn, termsOf } from './terms.ts';

/** The lines that together may have said all that another says. Any further ones are only on its subject. */
const NEAREST = 3;

/** What tells whether a line adds a fact to those that have been told. */
export function additionEvidence(
  line: Sentence,
  told: readonly Sentence[],
  vectorOf: (line: Sentence) => Float32Array | undefined,
): Evidence {
  const { stems } = termsOf(line);
  const theirs = told.map((other) => termsOf(other).stems);
  const fresh = [...stems].filter((root) => !theirs.some((other) => other.has(root)));
  const nearestShare = Math.max(0, ...theirs.map((other) => shareIn(stems, other)));
  const features = {
    headline: Number(line.position === 0),
    firstSentence: Number(line.position === 1),
    length: Math.log1p(stems.size),
    newWords: Math.log1p(fresh.length),
    newShare: fresh.length / (stems.size || 1),
    newFigure: Number(fresh.some((root) => /\p{Nd}/u.test(root))),
    nearestShare,
    restates: Math.max(0, ...theirs.map((other) => shareIn(other, stems))),
    sameArticle: Number(told.some(({ articleId }) => articleId === line.articleId)),
    told: Math.log(Math.min(told.length, NEAREST) || 1),
  };
  const vector = vectorOf(line);
  const others = told.flatMap((other) => {
    const its = vector && vectorOf(other);
    return its ? { its, cosine: dot(vector, its), size: termsOf(other).stems.size } : [];
  });
  others.sort((a, b) => b.cosine - a.cosine);
  const [nearest] = others;
  if (!vector || !nearest) return { features, byMeaning: false };
  const byMeaning = {
    cosine: nearest.cosine,
    nearness: Math.max(0, nearest.cosine - 0.5),
    explained: shareAlong(
      vector,
      others.slice(0, NEAREST).map(({ its }) => its),
    ),
    // Of two lines that lie close, it is the longer that may have more to say.
    longer: Math.max(0, nearest.cosine) * Math.log((1 + stems.size) / (1 + nearest.size)),
  };
  return { features: { ...features, ...byMeaning }, byMeaning: true };
}

/** How much of a unit vector lies in the space that the others span. */
function shareAlong(vector: Float32Array, others: readonly Float32Array[]): number {
  const axes: Float32Array[] = [];
  for (const other of others) {
    const rest = axes.reduce((left, axis) => addScaled(left, axis, -dot(left, axis)), other.slice());
    if (dot(rest, rest) > 1e-4) axes.push(unit(rest));
  }
  return axes.reduce((share, axis) => share + dot(vector, axis) ** 2, 0);
}
