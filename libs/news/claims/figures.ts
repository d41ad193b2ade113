import { type Figure, fingerprint } from '../../events/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { differenceOf, KnownFigures, mayBePrice, quantitiesIn, type Stated } from '../figures/index.ts';
import type { ComparedStory } from './compared-story.ts';
import type { StatedFigure, Statement } from './statement.ts';
import { quoteOf } from './verdict.ts';

/** These bound a story's record, however many articles it has. */
const MOST = { figures: 20, values: 12, reports: 3 };
const ID_LENGTH = 12;
/** Sentences in one language with no word in common are as alike as this cosine, and with all, more than any. */
const UNRELATED = 0.3;

/** A figure, with all of its statement that may change while the statement stays. */
type Placed = StatedFigure & Stated & Pick<Statement, 'origin' | 'meaning'>;

const placings = new WeakMap<StatedFigure, Placed>();
const stories = new WeakMap<ComparedStory, KnownFigures<Placed>>();

/** The quantities on which the articles differ, the most reported first. */
export function figuresThatDiffer(story: ComparedStory): Figure[] {
  const placed: Placed[] = [];
  for (const statement of story.counting) {
    if (!statement.isQuoted) continue;
    for (const figure of statement.figures) placed.push(placingOf(figure));
  }
  const known = stories.get(story) ?? new KnownFigures();
  stories.set(story, known);
  const figures: Figure[] = [];
  for (const quantity of quantitiesIn(placed, likenessOf, known).sort((a, b) => b.length - a.length)) {
    if (areQuotations(quantity)) continue;
    if (figures.push(...figureOf(quantity)) === MOST.figures) break;
  }
  return figures;
}

/** One report that names the market is enough: another may give only the company, or the number. */
function areQuotations(quantity: readonly Placed[]): boolean {
  return quantity.some(({ mention, statement }) => mayBePrice(mention) && statement.isAboutMarket);
}

function placingOf(figure: StatedFigure): Placed {
  const { origin, meaning, record, places } = figure.statement;
  const { position } = record;
  const before = placings.get(figure);
  if (before?.origin === origin && before.meaning === meaning && before.position === position) return before;
  const time = Date.parse(origin.published);
  const placed = { ...figure, origin, meaning, places, articleId: origin.id, position, time };
  placings.set(figure, placed);
  return placed;
}

/** A story in one language is not encoded, so there the words must do. */
function likenessOf({ statement: a }: Placed, { statement: b }: Placed): number {
  const cosine = a.meaning && b.meaning ? dot(a.meaning.raw, b.meaning.raw) : 0;
  if (a.origin.lang !== b.origin.lang) return cosine;
  const shared = a.terms.filter((term) => b.terms.includes(term)).length;
  return Math.max(cosine, UNRELATED + (2 * shared) / (a.terms.length + b.terms.length || 1));
}

function figureOf(group: Placed[]): Figure[] {
  // An article speaks once: by its first mention, which a live page keeps up to date.
  const byArticle = new Map<string, Placed>();
  for (const figure of group.toSorted((a, b) => a.statement.record.position - b.statement.record.position)) {
    if (!byArticle.has(figure.statement.origin.id)) byArticle.set(figure.statement.origin.id, figure);
  }
  const difference = differenceOf(
    Array.from(byArticle.values(), ({ statement, time, mention: { value, step, hedged, start, end } }) => {
      const { publisher } = statement.origin;
      return { value, step, hedged, start, end, statement, publisher, time };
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
