import { type Figure, fingerprint } from '../../events/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { differenceOf, mayBePrice, Quantities, type Stated } from '../figures/index.ts';
import type { ComparedStory } from './compared-story.ts';
import { FIGURES_AN_ARTICLE } from './reading.ts';
import type { StatedFigure } from './statement.ts';
import { quoteOf } from './verdict.ts';

/** These bound a story's record, however many articles it has. */
const MOST = { figures: 20, values: 12, reports: 3 };
const ID_LENGTH = 12;
/** Sentences in one language with no word in common are as alike as this cosine, and with all, more than any. */
const UNRELATED = 0.3;

type Placed = StatedFigure & Stated;

const stories = new WeakMap<ComparedStory, StoryFigures>();

/** The quantities on which the articles differ, the most reported first. */
export function figuresThatDiffer(story: ComparedStory): Figure[] {
  if (!stories.has(story)) stories.set(story, new StoryFigures(story));
  return (stories.get(story) as StoryFigures).thatDiffer();
}

class StoryFigures {
  readonly #story: ComparedStory;
  readonly #changed: Set<string>;
  readonly #byArticle = new Map<string, Placed[]>();
  readonly #quantities = new Quantities(likenessOf);
  readonly #shown = new WeakMap<Placed[], Figure[]>();

  constructor(story: ComparedStory) {
    this.#story = story;
    this.#changed = story.watchArticles();
  }

  thatDiffer(): Figure[] {
    for (const articleId of this.#changed) {
      const quoted = this.#story.byArticle.get(articleId)?.filter(({ isQuoted }) => isQuoted) ?? [];
      const figures = quoted.flatMap((statement) => statement.figures.map(placingOf));
      for (const figure of this.#byArticle.get(articleId) ?? []) this.#quantities.delete(figure);
      for (const figure of figures) this.#quantities.add(figure);
      if (figures.length > 0) this.#byArticle.set(articleId, figures);
      else this.#byArticle.delete(articleId);
    }
    this.#changed.clear();
    const figures: Figure[] = [];
    for (const quantity of this.#quantities.all().sort((a, b) => b.length - a.length)) {
      const own = this.#shown.get(quantity) ?? (areQuotations(quantity) ? [] : figureOf(quantity));
      this.#shown.set(quantity, own);
      if (figures.push(...own) === MOST.figures) break;
    }
    return figures;
  }
}

/** One report that names the market is enough: another may give only the company, or the number. */
function areQuotations(quantity: readonly Placed[]): boolean {
  return quantity.some(({ mention, statement }) => mayBePrice(mention) && statement.isAboutMarket);
}

function placingOf(figure: StatedFigure, place: number): Placed {
  const { origin, record, places } = figure.statement;
  const [order, time] = [record.id * FIGURES_AN_ARTICLE + place, Date.parse(origin.published)];
  return { ...figure, order, places, articleId: origin.id, position: record.position, time };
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
