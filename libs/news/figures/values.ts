import type { Fate } from './fates.ts';
import type { Mention } from './mentions.ts';
import type { Thing } from './things.ts';

/** A figure in a story. */
export interface Stated {
  mention: Mention;
  /** Rises in the order in which figures came. */
  order: number;
  articleId: string;
  /** Of its sentence: 0 for the title. */
  position: number;
  /** In milliseconds. */
  time: number;
  /** The ids of those that its sentence names. */
  places: readonly string[];
}

/** How alike the sentences of two figures are, on the scale of a cosine. */
export type Likeness<T> = (a: T, b: T) => number;

/** The figures that give one value for one thing. What one of them tells of it holds for all. */
export interface Value<T extends Stated> {
  figures: [T, ...T[]];
  articles: Set<string>;
  /** That of the figure that is nearest to the top of its article. */
  position: number;
  fate: Fate | undefined;
  thing: Thing | undefined;
  whose: string | undefined;
  countries: Set<string>;
  towns: Set<string>;
}

/** Equal numbers from here up are seldom chance. */
const DISTINCTIVE = 10;
const LEAST_LIKENESS = { distinctive: 0.35, common: 0.6 };
/** A figure is tried against the latest so many values with its number. */
const MOST_TRIED = 8;

/** The figures with one number and unit, and the values that they give. */
export class EqualFigures<T extends Stated> {
  readonly figures: T[] = [];
  /** As they were at the last reading. */
  values: Value<T>[] = [];
  /** How many of the figures those take in. They are read again only if they differ by more than new ones at the end. */
  #read = 0;

  add(figure: T): void {
    const at = this.figures.findLastIndex(({ order }) => order < figure.order) + 1;
    this.figures.splice(at, 0, figure);
    if (at < this.#read) this.#read = 0;
  }

  delete(figure: T): void {
    this.figures.splice(this.figures.indexOf(figure), 1);
    this.#read = 0;
  }

  read(likeness: Likeness<T>): void {
    if (this.#read === 0) this.values = [];
    for (const figure of this.figures.slice(this.#read)) {
      const own = valueGivenBy(figure);
      const same = this.values.slice(-MOST_TRIED).find((value) => isSame(value, own, likeness));
      if (same) absorb(same, own);
      else this.values.push(own);
    }
    this.#read = this.figures.length;
  }
}

function valueGivenBy<T extends Stated>(figure: T): Value<T> {
  const { fate, thing, whose } = figure.mention;
  const countries = new Set(figure.places.map((id) => id.slice(0, 2)));
  const towns = new Set(figure.places.filter((id) => id.includes('/')));
  return {
    figures: [figure],
    articles: new Set([figure.articleId]),
    position: figure.position,
    fate,
    thing,
    whose,
    countries,
    towns,
  };
}

function absorb<T extends Stated>(value: Value<T>, other: Value<T>): void {
  value.figures.push(...other.figures);
  value.position = Math.min(value.position, other.position);
  value.fate ??= other.fate;
  value.thing ??= other.thing;
  value.whose ??= other.whose;
  for (const set of ['articles', 'countries', 'towns'] as const)
    for (const each of other[set]) value[set].add(each);
}

function isSame<T extends Stated>(a: Value<T>, b: Value<T>, likeness: Likeness<T>): boolean {
  if (contradict(a, b)) return false;
  const isDistinctive = b.figures[0].mention.value >= DISTINCTIVE;
  if (!isDistinctive && areApart(a.towns, b.towns)) return false;
  if (a.fate ? a.fate === b.fate : a.thing && a.thing === b.thing) return true;
  return likeness(a.figures[0], b.figures[0]) >= LEAST_LIKENESS[isDistinctive ? 'distinctive' : 'common'];
}

/** Whether their words say that they count different things. */
export function contradict(a: Value<Stated>, b: Value<Stated>): boolean {
  return (['fate', 'thing', 'whose'] as const).some((trait) => a[trait] && b[trait] && a[trait] !== b[trait]);
}

export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  for (const each of a) if (b.has(each)) return true;
  return false;
}

/** Both name places, and none is in both. */
export function areApart(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return a.size > 0 && b.size > 0 && !overlap(a, b);
}
