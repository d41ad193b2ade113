import { type Figure, fingerprint } from '../../events/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { differenceOf, quantitiesIn, type Stated } from '../figures/index.ts';
import type { ComparedStory } from './compared-story.ts';
import type { StatedFigure } from './statement.ts';
import { quoteOf } from './verdict.ts';

/** These bound a story's record, however many articles it has. */
const MOST = { figures: 20, values: 12, reports: 3 };
const ID_LENGTH = 12;
/** Sentences in one language with no word in common are as alike as this cosine, and with all, more than any. */
const UNRELATED = 0.3;

type Placed = StatedFigure & Stated;

export function figuresIn(story: ComparedStory): StatedFigure[] {
  return [...story.statements.values()].flatMap(({ figures }) => figures);
}

/** The quantities on which the articles differ, the most reported first. */
export function figuresThatDiffer(all: readonly StatedFigure[]): Figure[] {
  const placed = all.map(({ statement, mention }): Placed => {
    const { origin, record, places } = statement;
    return {
      statement,
      mention,
      places,
      articleId: origin.id,
      position: record.position,
      time: Date.parse(origin.published),
    };
  });
  return quantitiesIn(placed, likenessOf)
    .sort((a, b) => b.length - a.length)
    .flatMap(figureOf)
    .slice(0, MOST.figures);
}

/** A story in one language is not encoded, so there the words must do. */
function likenessOf({ statement: a }: Placed, { statement: b }: Placed): number {
  const cosine = a.meaning && b.meaning ? dot(a.meaning.raw, b.meaning.raw) : 0;
  if (a.origin.lang !== b.origin.lang) return cosine;
  const shared = a.terms.filter((term) => b.terms.includes(term)).length;
  return Math.max(cosine, UNRELATED + (2 * shared) / (a.terms.length + b.terms.length || 1));
}

function figureOf(group: StatedFigure[]): Figure[] {
  // An article speaks once: by its first mention, which a live page keeps up to date.
  const byArticle = new Map<string, StatedFigure>();
  for (const figure of group.toSorted((a, b) => a.statement.record.position - b.statement.record.position)) {
    if (!byArticle.has(figure.statement.origin.id)) byArticle.set(figure.statement.origin.id, figure);
  }
  const difference = differenceOf(
    Array.from(byArticle.values(), ({ statement, mention: { value, step, hedged, start, end } }) => {
      const { publisher, published } = statement.origin;
      return { value, step, hedged, start, end, statement, publisher, time: Date.parse(published) };
    }),
  );
  if (!difference) return [];
  const { statement: first, mention } = group[0] as StatedFigure;
  const values = difference.values.slice(-MOST.values).map((reports) => ({
    value: reports.reduce((exact, report) => (report.step < exact.step ? report : exact)).value,
    articles: reports.length,
    reports: reports.slice(0, MOST.reports).map(({ statement, start, end }) => ({
      ...quoteOf(statement),
      figure: statement.record.text.slice(start, end),
      published: statement.origin.published,
    })),
  }));
  const id = fingerprint(first.origin.id, first.record.text, String(mention.start)).slice(0, ID_LENGTH);
  return [{ id, kind: difference.kind, unit: mention.unit, values }];
}
