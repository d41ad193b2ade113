import { groupsOf, setLatest } from '../../../platform/collections/index.ts';
import { type State, sortable, type Table } from '../../../stream/state/index.ts';
import { type Profile, profileOf } from '../profile.ts';
import type { Sketch } from '../sketch.ts';
import { type Filed, filedCodec } from './sketch-codec.ts';
import type { Story } from './story.ts';

/** A story is compared by this many of its articles, so its cost stops growing with it. */
export const SAMPLE_SIZE = 32;
/** So many sketches stay in memory, at some 3 kB each: a few more than are recent. Past that, an eighth of them go. */
const CACHED = 40_960;

interface Sample {
  sketches: readonly Sketch[];
  profile?: Profile;
}

/** Each story's sketches. They are in the store, and those of recent stories in memory too. */
export class Samples {
  readonly #table: Table<Filed>;
  readonly #cache = new Map<string, Sample>();
  #cached = 0;

  constructor(state: State) {
    this.#table = state.table('cluster-sketches', filedCodec);
  }

  /** In the order of their serials. */
  of(story: Story): readonly Sketch[] {
    return this.#sample(story).sketches;
  }

  profile(story: Story): Profile {
    const sample = this.#sample(story);
    sample.profile ??= profileOf(sample.sketches, story.size);
    return sample.profile;
  }

  /** Those of all stories from a serial on, in order. */
  *from(serial: number, limit?: number): Generator<Filed> {
    const after = serial > 0 ? sortable(serial - 1) : undefined;
    for (const [, filed] of this.#table.entries({ after, limit })) yield filed;
  }

  write(story: Story, sketch: Sketch): void {
    this.#table.set(sortable(sketch.serial), { storyId: story.id, sketch });
  }

  erase(serial: number): void {
    this.#table.delete(sortable(serial));
  }

  /** Notes which sketches a story has from now on. */
  assign(story: Story, sketches: readonly Sketch[]): void {
    this.#release(story.id);
    story.serials = sketches.map(({ serial }) => serial);
    if (sketches.length > 0) this.#hold(story.id, { sketches });
  }

  /** Sketches are told apart by their identity, so this must wait until none is in use. */
  trim(unwanted: readonly Story[]): void {
    for (const { id } of unwanted) this.#release(id);
    if (this.#cached <= CACHED) return;
    for (const id of this.#cache.keys()) {
      if (this.#cached <= CACHED - CACHED / 8) return;
      this.#release(id);
    }
  }

  #sample({ id, serials }: Story): Sample {
    const known = this.#cache.get(id);
    if (known) {
      setLatest(this.#cache, id, known);
      return known;
    }
    const sample = { sketches: serials.map((serial) => (this.#table.get(sortable(serial)) as Filed).sketch) };
    if (serials.length > 0) this.#hold(id, sample);
    return sample;
  }

  #hold(id: string, sample: Sample): void {
    this.#cache.set(id, sample);
    this.#cached += sample.sketches.length;
  }

  #release(id: string): void {
    this.#cached -= this.#cache.get(id)?.sketches.length ?? 0;
    this.#cache.delete(id);
  }
}

/**
 * The middle article of the language that has the most. So the sample keeps every language, and both how the
 * story began, which stops it from drifting, and its latest turn.
 */
export function mostDispensable<T extends { lang: string }>(sample: readonly T[]): T {
  const largest = groupsOf(sample, ({ lang }) => lang).reduce((a, b) => (b.length > a.length ? b : a));
  return largest[Math.floor((largest.length - 1) / 2)] as T;
}
