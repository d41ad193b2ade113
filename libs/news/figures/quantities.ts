import { samenessOf } from './sameness.ts';
import { contradict, type Likeness, type Stated, type Value, valuesOf } from './values.ts';

/** Of each unit and fate, so many values are compared: the most reported, and then the latest. */
const MOST_COMPARED = 60;

/**
 * The quantities that have several values among a story's figures, each with all that give one. `figures` are in
 * the order of their arrival, which each quantity keeps.
 */
export function quantitiesIn<T extends Stated>(figures: readonly T[], likeness: Likeness<T>): T[][] {
  const sorts = new Map<string, Value<T>[]>();
  for (const value of valuesOf(figures, likeness)) {
    const sort = `${value.figures[0].mention.unit} ${value.fate}`;
    if (!sorts.get(sort)?.push(value)) sorts.set(sort, [value]);
  }
  const quantityOf = new Map<T, T[]>();
  for (const group of [...sorts.values()].flatMap((values) => groupsOf(chiefOf(values), likeness))) {
    const quantity: T[] = [];
    for (const figure of group.flatMap((value) => value.figures)) quantityOf.set(figure, quantity);
  }
  const quantities = new Set<T[]>();
  for (const figure of figures) {
    const quantity = quantityOf.get(figure);
    if (quantity?.push(figure)) quantities.add(quantity);
  }
  return [...quantities];
}

function chiefOf<T extends Stated>(values: Value<T>[]): Value<T>[] {
  const chief = new Set(values.toSorted((a, b) => a.articles.size - b.articles.size).slice(-MOST_COMPARED));
  return values.filter((value) => chief.has(value));
}

/** The surest links come first, so that a vague value cannot bridge two that count different things. */
function groupsOf<T extends Stated>(values: Value<T>[], likeness: Likeness<T>): Value<T>[][] {
  const links = values.flatMap((later, at) =>
    values.slice(0, at).map((earlier) => ({ earlier, later, points: samenessOf(earlier, later, likeness) })),
  );
  const groups = new Map(values.map((value) => [value, [value]]));
  for (const { earlier, later } of links
    .filter(({ points }) => points > 0)
    .sort((a, b) => b.points - a.points)) {
    const [one = [], other = []] = [groups.get(earlier), groups.get(later)];
    if (one === other || one.some((a) => other.some((b) => contradict(a, b)))) continue;
    const joined = [...one, ...other];
    for (const value of joined) groups.set(value, joined);
  }
  return [...new Set(groups.values())].filter((group) => group.length > 1);
}
