import type { Codec } from '../state/index.ts';
import { type Placement, VECTOR_VIEWS, withScale } from './direction.ts';
import type { Outlet } from './outlet.ts';
import { TERM_VIEWS, type TermView } from './terms.ts';

/** A sparse unit vector, heaviest first. An entry is a term's hash, then a byte for its weight. */
export type Terms = Int32Array;
export const FULL_WEIGHT = 255;
export const termOf = (entry: number): number => entry >>> 8;
export const weightOf = (entry: number): number => entry & FULL_WEIGHT;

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
  /** Hashes of its outlet with each of its first sentences, by which boilerplate is known. */
  sentences: number[];
  terms: Record<TermView, Terms>;
  /** Absent without vectors of the encoder that the parameters were fitted for. */
  vectors?: Placement;
}

const LENGTHS = TERM_VIEWS.length + VECTOR_VIEWS.length;

/** The length of each view, then the views, then the rest as JSON. */
export const sketchCodec: Codec<Sketch> = {
  encode({ terms, vectors, ...rest }) {
    const views = [
      ...TERM_VIEWS.map((view) => terms[view]),
      ...VECTOR_VIEWS.map((view) => vectors?.[view].values ?? new Int8Array()),
    ];
    const parts = [Int32Array.from(views, (view) => view.length), ...views];
    return Buffer.concat([
      ...parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
      Buffer.from(JSON.stringify(rest)),
    ]);
  },
  decode(stored) {
    const { buffer } = new Uint8Array(stored);
    const lengths = new Int32Array(buffer, 0, LENGTHS).values();
    let offset = LENGTHS * Int32Array.BYTES_PER_ELEMENT;
    const next = <View extends ArrayBufferView>(
      Kind: new (buffer: ArrayBuffer, offset: number, length: number) => View,
    ) => {
      const view = new Kind(buffer, offset, lengths.next().value ?? 0);
      offset += view.byteLength;
      return view;
    };
    const terms = Object.fromEntries(TERM_VIEWS.map((view) => [view, next(Int32Array)]));
    const [title, gist] = [withScale(next(Int8Array)), withScale(next(Int8Array))];
    const rest = JSON.parse(Buffer.from(buffer, offset).toString());
    return { ...rest, terms, vectors: title.values.length > 0 ? { title, gist } : undefined };
  },
};
