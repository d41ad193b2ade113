import { groupBy } from '../../platform/collections/index.ts';
import { samenessOf } from './sameness.ts';
import { type ByNumber, contradict, type Likeness, type Stated, type Value, valuesOf } from './values.ts';

/** Of each unit and fate, so many values are compared: the most reported, and then the latest. */
const MOST_COMPARED = 60;

/** A value only ever gains figures, so their number tells whether it has changed. */
interface Link {
  sizes: [earlier: number, later: number];
  points: number;
}

/** What one story's figures have come to, so that one more costs little. It never changes a result. */
export class KnownFigures<T extends Stated> {
  readonly byNumber: ByNumber<T> = new Map();
  /** By the later value, and then the earlier. */
  readonly links = new WeakMap<Value<T>, WeakMap<Value<T>, Link>>();
  readonly sorts = new Map<string, { chief: Value<T>[]; figures: number; groups: Value<T>[][] }>();
}

/**
 * The quantities that have several values among a story's figures, each with all that give one. `figures` are in
 * the order of their arrival, which each quantity keeps. One that has changed must be a new object.
 */
export function quantitiesIn<T extends Stated>(
  figures: readonly T[],
  likeness: Likeness<T>,
  known = new KnownFigures<T>(),
): T[][] {
  const values = valuesOf(figures, likeness, known.byNumber);
  const quantityOf = new Map<T, T[]>();
  for (const [sort, all] of groupBy(values, (value) => `${value.figures[0].mention.unit} ${value.fate}`)) {
    const chief = chiefOf(all);
    const count = chief.reduce((sum, value) => sum + value.figures.length, 0);
    const before = known.sorts.get(sort);
    const stands = before?.figures === count && chief.every((value, at) => value === before.chief[at]);
    const groups =
      stands && before.chief.length === chief.length ? before.groups : groupsOf(chief, likeness, known);
    known.sorts.set(sort, { chief, figures: count, groups });
    for (const group of groups) {
      const quantity: T[] = [];
      for (const value of group) for (const figure of value.figures) quantityOf.set(figure, quantity);
    }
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
function groupsOf<T extends Stated>(
  values: Value<T>[],
  likeness: Likeness<T>,
  known: KnownFigures<T>,
): Value<T>[][] {
  const links = values.flatMap((later, at) => {
    const own = known.links.get(later) ?? new WeakMap<Value<T>, Link>();
    known.links.set(later, own);
    return values.slice(0, at).map((earlier) => {
      let link = own.get(earlier);
      if (link?.sizes[0] !== earlier.figures.length || link.sizes[1] !== later.figures.length) {
        const points = samenessOf(earlier, later, likeness);
        link = { sizes: [earlier.figures.length, later.figures.length], points };
        own.set(earlier, link);
      }
      return { earlier, later, points: link.points };
    });
  });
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
