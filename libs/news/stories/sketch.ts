import type { Codec } from '../../stream/state/index.ts';
import { type Direction, directionOf } from '../../vectors/projection/index.ts';
import type { Marks } from './marks.ts';
import type { Outlet } from './outlet.ts';
import type { Entries } from './sparse.ts';
import type { TermView } from './terms.ts';

/**
 * What comparisons need of an article. It holds rounded numbers and never changes, so it is the same before and
 * after a restart.
 */
export interface Sketch {
  /** Sketches are numbered as they are made. Ties go by this number. */
  serial: number;
  articleId: string;
  lang: string;
  time: number;
  outlet: Outlet;
  /** Whether it has text of its own beside the title. */
  hasText: boolean;
  /** Whether its title names the day on which it appeared, as those of daily fixtures do. */
  dated: boolean;
  /** Whether its title is mostly in Latin letters, between which runs of letters say much. */
  latin: boolean;
  /** Hashes of its outlet with each of its first sentences, by which boilerplate is known. */
  sentences: number[];
  /** Unit vectors, the heaviest term first. */
  terms: Record<TermView, Entries>;
  /** Where its gist is filed. */
  cells: number[];
  /** Where its lead lies. Absent without a vector of the encoder that the parameters were fitted for. */
  gist: Direction | undefined;
  /** The same before whitening, which tells events apart within a language and costs some links across them. */
  lead: Direction | undefined;
  /** How probably it is of each kind. Zero without a vector. */
  kinds: Kinds;
  marks: Marks;
}

/**
 * A `roundUp` reports several events. A `routine` article is published on schedule, so that its like of another day
 * is another story.
 */
export const KINDS = ['roundUp', 'routine'] as const;
export type Kinds = Record<(typeof KINDS)[number], number>;
export const OF_NO_KIND: Kinds = { roundUp: 0, routine: 0 };
const UNMARKED: Marks = { countries: [], towns: [], names: [], quantities: [] };

const ARRAYS = 5;

/**
 * The length of each array, then the arrays, of which the last has both directions, then the rest as JSON. A sketch
 * of state version 1 ends early, and is read only to be made again.
 */
export const sketchCodec: Codec<Sketch> = {
  encode({ terms, gist, lead, ...rest }) {
    const { serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, cells, kinds, marks } =
      rest;
    const directions = new Int8Array((gist?.values.length ?? 0) + (lead?.values.length ?? 0));
    directions.set(gist?.values ?? []);
    directions.set(lead?.values ?? [], gist?.values.length);
    const arrays = [terms.words, terms.grams, terms.names, terms.numbers, directions];
    const parts = [new Int32Array(arrays.map(({ length }) => length)), ...arrays];
    const listed = [serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, cells];
    return Buffer.concat([
      ...parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
      Buffer.from(JSON.stringify([...listed, gist?.values.length ?? 0, kinds, marks])),
    ]);
  },
  decode(stored) {
    const { buffer } = new Uint8Array(stored);
    const lengths = new Int32Array(buffer, 0, ARRAYS).values();
    let offset = ARRAYS * Int32Array.BYTES_PER_ELEMENT;
    const next = <View extends ArrayBufferView>(
      Kind: new (of: ArrayBuffer, at: number, length: number) => View,
    ) => {
      const view = new Kind(buffer, offset, lengths.next().value ?? 0);
      offset += view.byteLength;
      return view;
    };
    const entries = () => next(Int32Array);
    const terms = { words: entries(), grams: entries(), names: entries(), numbers: entries() };
    const directions = next(Int8Array);
    const [serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, cells, ...later] =
      JSON.parse(Buffer.from(buffer, offset).toString());
    const [gistLength = directions.length, kinds = OF_NO_KIND, marks = UNMARKED] = later;
    const [gist, lead] = [directions.subarray(0, gistLength), directions.subarray(gistLength)].map(
      (values) => (values.length > 0 ? directionOf(values) : undefined),
    );
    const listed = { serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, cells };
    return { ...listed, terms, gist, lead, kinds, marks };
  },
};
