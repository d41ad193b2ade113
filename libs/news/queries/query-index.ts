import { compile, type Test } from './compile.ts';
import { type Matcher, matcherOfTest } from './match.ts';
import type { Context } from './names.ts';
import type { Query } from './query.ts';
import type { Searchable } from './searchable.ts';
import type { Form } from './terms.ts';

/** The cue of a query that any story may match, such as one that only excludes. */
const ALWAYS = '*';
/** The lengths at which the start of a word is looked up. */
const STARTS = [4, 2];
/** Very many stories have each label of these fields. */
const COMMON = /^(lang|topic|tag|country|is):/;

/**
 * Many queries, each filed under cues of which a story must have one to match it. A story is then held only against
 * the few whose cues it has. Make it anew when a name is corrected.
 */
export class QueryIndex<Key> {
  readonly #context: Context;
  readonly #queries = new Map<Key, { matcher: Matcher; cues: string[] }>();
  readonly #byCue = new Map<string, Set<Key>>();

  constructor(context: Context) {
    this.#context = context;
  }

  get size(): number {
    return this.#queries.size;
  }

  set(key: Key, query: Query): void {
    this.delete(key);
    const test = compile(query, this.#context);
    const cues = cuesOf(test);
    this.#queries.set(key, { matcher: matcherOfTest(test), cues });
    for (const cue of cues) this.#byCue.set(cue, (this.#byCue.get(cue) ?? new Set<Key>()).add(key));
  }

  delete(key: Key): void {
    for (const cue of this.#queries.get(key)?.cues ?? []) {
      const keys = this.#byCue.get(cue);
      if (keys?.delete(key) && keys.size === 0) this.#byCue.delete(cue);
    }
    this.#queries.delete(key);
  }

  /** The queries that the story matches, each with why. */
  matches(story: Searchable): Map<Key, string> {
    const found = new Map<Key, string>();
    if (this.#queries.size === 0) return found;
    const cued = new Set<Key>();
    const look = (cue: string) => this.#byCue.get(cue)?.forEach((key) => void cued.add(key));
    look(ALWAYS);
    story.labels.forEach(look);
    for (const term of new Set(story.text().split(' '))) {
      look(term);
      for (const length of STARTS) look(`${term.slice(0, length)}*`);
    }
    for (const key of cued) {
      const why = this.#queries.get(key)?.matcher(story);
      if (why !== undefined) found.set(key, why);
    }
    return found;
  }
}

function cueOf({ terms, isStart }: Form): string {
  const all = terms.split(' ');
  if (isStart && all.length === 1)
    return `${terms.slice(0, STARTS.find((each) => each <= terms.length) ?? 0)}*`;
  // The longest is likely to be the rarest.
  return (isStart ? all.slice(0, -1) : all).reduce((a, b) => (b.length > a.length ? b : a));
}

function cuesOf(test: Test): string[] {
  switch (test.kind) {
    case 'not':
      return [ALWAYS];
    case 'any':
      return test.of.flatMap(cuesOf);
    case 'all':
      return test.of.map(cuesOf).sort((a, b) => breadthOf(a) - breadthOf(b))[0] ?? [ALWAYS];
    case 'text':
      return test.forms.map(cueOf);
    default:
      return test.labels;
  }
}

function breadthOf(cues: readonly string[]): number {
  return cues.includes(ALWAYS) ? 2 : Number(cues.some((cue) => COMMON.test(cue)));
}
