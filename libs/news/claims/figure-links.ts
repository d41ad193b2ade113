import { isQuantity } from '../../language/numbers/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { agree, areOfOneScale } from '../figures/index.ts';
import type { VectorOf } from './article.ts';
import type { ComparedStory } from './compared-story.ts';
import type { MentionKey, StatedFigure } from './statement.ts';

/**
 * What it takes for two figures to count the same thing: the cosines of their sentences and of the words around
 * them or, in one language, the share of their terms that the sentences have in common. A difference needs more
 * proof than a match. Two tolls of the same fate need no context. At the top of an article a figure is about
 * the event itself; further down it may be about any other.
 */
const PROOF = {
  agreeing: { sentence: 0.45, context: 0.4, terms: 0.15 },
  topToll: { sentence: 0.35, context: -1, terms: 0.2 },
  toll: { sentence: 0.6, context: -1, terms: 0.35 },
  topQuantity: { sentence: 0.6, context: 0.78, terms: 0.35 },
  quantity: { sentence: 0.72, context: 0.78, terms: 0.55 },
};
type Proof = (typeof PROOF)['toll'];

/** The title and the first two sentences. */
const TOP = 2;
/** A sentence with more numbers than this is a list of measurements, and it is not plain which is which. */
const MOST_NUMBERS = 2;
/** Tolls grow for weeks. Other figures that are this far apart are of different events, such as aftershocks. */
const SAME_EVENT = 36 * 3_600_000;
/** A figure is compared with the latest so many, which reach back through a hundred articles or more. */
const MOST_COMPARED = 600;

export function figuresIn(story: ComparedStory): StatedFigure[] {
  const placed: StatedFigure[] = [];
  for (const statement of story.statements.values())
    if (statement.record.figures > 0) placed.push(...statement.figures);
  return placed;
}

/** Links each new figure to the earlier ones that count the same thing: the likest that agrees, and that differs. */
export function linkFigures(story: ComparedStory, all: readonly StatedFigure[], vectorOf: VectorOf): void {
  const contexts = new Map<string, Float32Array | undefined>();
  const contextOf = ({ mention: { context } }: StatedFigure) => {
    if (!contexts.has(context)) contexts.set(context, vectorOf(context));
    return contexts.get(context);
  };
  const fresh = all.map(({ statement }) => !statement.record.figureLinks);
  for (const [at, figure] of all.entries()) {
    if (!fresh[at]) continue;
    const best = new Map<boolean, { key: MentionKey; score: number }>();
    for (const other of all.slice(Math.max(0, at - MOST_COMPARED), at)) {
      if (other.mention.unit !== figure.mention.unit || other.statement === figure.statement) continue;
      const agrees = agree(figure.mention, other.mention);
      const proof = proofFor(figure, other, agrees);
      const score = proof ? likeness(figure, other, proof, contextOf) : 0;
      if (score <= (best.get(agrees)?.score ?? 0) || (!agrees && !mayDiffer(story, figure, other))) continue;
      best.set(agrees, { key: other.key, score });
    }
    const { record } = figure.statement;
    record.figureLinks = [...(record.figureLinks ?? []), Array.from(best.values(), ({ key }) => key)];
    story.touch(figure.statement);
  }
}

/** An article that gives both values tells them apart. */
function mayDiffer(story: ComparedStory, a: StatedFigure, b: StatedFigure): boolean {
  const gives = ({ statement }: StatedFigure, { mention }: StatedFigure) =>
    story.byArticle
      .get(statement.origin.id)
      ?.some(({ figures }) => figures.some(({ mention: own }) => agree(own, mention)));
  const apart = Math.abs(Date.parse(a.statement.origin.published) - Date.parse(b.statement.origin.published));
  if (!a.mention.fate && apart > SAME_EVENT) return false;
  return areOfOneScale(a.mention, b.mention) && !gives(a, b) && !gives(b, a);
}

/** Undefined where nothing would do. */
function proofFor(a: StatedFigure, b: StatedFigure, agrees: boolean): Proof | undefined {
  const [fate, other] = [a.mention.fate, b.mention.fate];
  const isTop = Math.max(a.statement.record.position, b.statement.record.position) <= TOP;
  if (fate && fate === other && isTop) return PROOF.topToll;
  if (agrees) return fate && other && fate !== other ? undefined : PROOF.agreeing;
  if (fate || other) return fate === other ? PROOF.toll : undefined;
  if (isList(a) || isList(b)) return undefined;
  return isTop ? PROOF.topQuantity : PROOF.quantity;
}

function isList({ statement }: StatedFigure): boolean {
  return statement.numbers.filter(isQuantity).length > MOST_NUMBERS;
}

/** Zero unless the two seem to count the same thing. */
function likeness(
  a: StatedFigure,
  b: StatedFigure,
  proof: Proof,
  contextOf: (figure: StatedFigure) => Float32Array | undefined,
): number {
  const [one, other] = [a.statement.meaning, b.statement.meaning];
  const byWords = likenessByWords(a, b, proof);
  if (byWords > 0 || !one || !other) return byWords;
  const sentence = dot(one.raw, other.raw);
  if (sentence < proof.sentence) return 0;
  const [around, otherAround] = [contextOf(a), contextOf(b)];
  const context = around && otherAround ? dot(around, otherAround) : 0;
  return context < proof.context ? 0 : sentence + Math.max(0, context);
}

function likenessByWords(a: StatedFigure, b: StatedFigure, proof: Proof): number {
  if (a.statement.origin.lang !== b.statement.origin.lang) return 0;
  const same = (word: 'counted' | 'before' | 'after') =>
    a.mention[word] !== undefined && a.mention[word] === b.mention[word];
  const countsTheSame =
    a.mention.counted === b.mention.counted && (same('before') || (same('counted') && same('after')));
  if (proof.context > PROOF.agreeing.context && !countsTheSame) return 0;
  const [terms, others] = [a.statement.terms, b.statement.terms];
  const share = (2 * terms.filter((term) => others.includes(term)).length) / (terms.length + others.length);
  return share >= proof.terms ? 1 + share : 0;
}
