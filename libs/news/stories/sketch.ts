import type { Codec } from '../../stream/state/index.ts';
import { type Direction, directionOf } from '../../vectors/projection/index.ts';
import type { Outlet } from './outlet.ts';
import type { Entries } from './sparse.ts';
import type { TermView } from './terms.ts';

/**
 * What comparisons need of an article. It holds whole numbers and never changes, so it is the same before and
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
}

const ARRAYS = 5;

/** The length of each array, then the arrays, then the rest as JSON. */
export const sketchCodec: Codec<Sketch> = {
  encode({ terms, gist, serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, cells }) {
    const arrays = [terms.words, terms.grams, terms.names, terms.numbers, gist?.values ?? new Int8Array()];
    const parts = [new Int32Array(arrays.map(({ length }) => length)), ...arrays];
    return Buffer.concat([
      ...parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
      Buffer.from(
        JSON.stringify([serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, cells]),
      ),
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
    const values = next(Int8Array);
    const gist = values.length > 0 ? directionOf(values) : undefined;
    const [serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, cells] = JSON.parse(
      Buffer.from(buffer, offset).toString(),
    );
    return { serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, terms, cells, gist };
  },
};
