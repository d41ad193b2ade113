import { type Figure, fingerprint } from '../../events/index.ts';
import { differenceOf } from '../figures/index.ts';
import type { StatedFigure } from './statement.ts';
import { quoteOf } from './verdict.ts';

/** These bound a story's record, however many articles it has. */
const MOST = { figures: 20, values: 12, reports: 3 };
const ID_LENGTH = 12;

/** The quantities on which the articles differ, the most reported first. */
export function figuresThatDiffer(all: readonly StatedFigure[]): Figure[] {
  return quantitiesIn(all)
    .sort((a, b) => b.length - a.length)
    .flatMap(figureOf)
    .slice(0, MOST.figures);
}

/** The groups that the links make, each in the order of arrival. */
function quantitiesIn(all: readonly StatedFigure[]): StatedFigure[][] {
  const places = new Map<number, number>();
  for (const [at, { key }] of all.entries()) if (key[1] === 0) places.set(key[0], at);
  const parents = all.map((_, at) => at);
  const rootOf = (start: number) => {
    let at = start;
    while (parents[at] !== at) at = parents[at] as number;
    parents[start] = at;
    return at;
  };
  for (const [at, { key, statement }] of all.entries()) {
    for (const [id, index] of statement.record.figureLinks?.[key[1]] ?? []) {
      const roots = [rootOf(at), rootOf((places.get(id) ?? at - index) + index)];
      parents[Math.max(...roots)] = Math.min(...roots);
    }
  }
  const groups = all.map((): StatedFigure[] => []);
  for (const [at, figure] of all.entries()) groups[rootOf(at)]?.push(figure);
  return groups.filter((group) => group.length > 1);
}

function figureOf(group: StatedFigure[]): Figure[] {
  if (group.every(({ mention }) => mention.value === group[0]?.mention.value)) return [];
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
