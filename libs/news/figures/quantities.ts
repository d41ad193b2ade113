import { samenessOf } from './sameness.ts';
import { contradict, EqualFigures, type Likeness, type Stated, type Value } from './values.ts';

/** Of each unit and fate, so many values are compared: the most reported, and then the latest. */
const MOST_COMPARED = 60;

/** A value only ever gains figures, so their number tells whether it has changed. */
interface Link {
  sizes: [earlier: number, later: number];
  points: number;
}

/** By the later value, and then the earlier. */
type Links<T extends Stated> = WeakMap<Value<T>, WeakMap<Value<T>, Link>>;

/** The values of one unit and fate. */
interface Sort<T extends Stated> {
  values: Set<Value<T>>;
  /** Undefined since a change. */
  quantities?: T[][] | undefined;
}

const inOrder = (a: Stated, b: Stated) => a.order - b.order;

/** What one story's figures come to. One more costs little, and the result does not depend on how they came and went. */
export class Quantities<T extends Stated> {
  readonly #likeness: Likeness<T>;
  readonly #byNumber = new Map<string, EqualFigures<T>>();
  readonly #unread = new Map<string, EqualFigures<T>>();
  readonly #sorts = new Map<string, Sort<T>>();
  readonly #links: Links<T> = new WeakMap();
  /** By the first value of each. */
  readonly #made = new WeakMap<Value<T>, { values: Value<T>[]; figures: T[] }>();

  constructor(likeness: Likeness<T>) {
    this.#likeness = likeness;
  }

  /** A figure that changes must be deleted, and added as a new object. */
  add(figure: T): void {
    this.#equalsOf(figure).add(figure);
  }

  delete(figure: T): void {
    this.#equalsOf(figure).delete(figure);
  }

  /** Those that have several values, each with the figures that give one, all in order. One that is the same is the same object. */
  all(): T[][] {
    for (const [key, equal] of this.#unread) {
      for (const value of equal.values) this.#changedSort(value).delete(value);
      equal.read(this.#likeness);
      for (const value of equal.values) this.#changedSort(value).add(value);
      if (equal.figures.length === 0) this.#byNumber.delete(key);
    }
    this.#unread.clear();
    const quantities = [...this.#sorts.values()].flatMap((sort) => {
      sort.quantities ??= groupsOf(chiefOf(sort.values), this.#likeness, this.#links).map((group) =>
        this.#quantityOf(group),
      );
      return sort.quantities;
    });
    return quantities.sort((a, b) => inOrder(a[0] as T, b[0] as T));
  }

  #equalsOf({ mention: { value, unit } }: T): EqualFigures<T> {
    const key = `${value} ${unit}`;
    const equal = this.#byNumber.get(key) ?? new EqualFigures<T>();
    this.#byNumber.set(key, equal);
    this.#unread.set(key, equal);
    return equal;
  }

  #changedSort({ figures: [{ mention }], fate }: Value<T>): Set<Value<T>> {
    const key = `${mention.unit} ${fate}`;
    const values = this.#sorts.get(key)?.values ?? new Set();
    this.#sorts.set(key, { values });
    return values;
  }

  #quantityOf(values: Value<T>[]): T[] {
    const before = this.#made.get(values[0] as Value<T>);
    const count = values.reduce((sum, { figures }) => sum + figures.length, 0);
    if (
      before?.figures.length === count &&
      values.every((value, at) => value === before.values[at]) &&
      values.length === before.values.length
    )
      return before.figures;
    const figures = values.flatMap((value) => value.figures).sort(inOrder);
    this.#made.set(values[0] as Value<T>, { values, figures });
    return figures;
  }
}

/** In the order of their first figures. */
function chiefOf<T extends Stated>(values: Iterable<Value<T>>): Value<T>[] {
  const byAge = (a: Value<T>, b: Value<T>) => inOrder(a.figures[0], b.figures[0]);
  return [...values]
    .sort((a, b) => a.articles.size - b.articles.size || byAge(a, b))
    .slice(-MOST_COMPARED)
    .sort(byAge);
}

/** The surest links come first, so that a vague value cannot bridge two that count different things. */
function groupsOf<T extends Stated>(
  values: Value<T>[],
  likeness: Likeness<T>,
  known: Links<T>,
): Value<T>[][] {
  const links = values.flatMap((later, at) => {
    const own = known.get(later) ?? new WeakMap<Value<T>, Link>();
    known.set(later, own);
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
