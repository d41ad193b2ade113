import type { Codec } from '../../../stream/state/index.ts';
import { directionOf } from '../../../vectors/projection/index.ts';
import { MARKS } from '../marks.ts';
import type { Sketch } from '../sketch.ts';
import { TERM_VIEWS } from '../terms.ts';

/** A sketch, with the story whose sample has it. */
export interface Filed {
  storyId: string;
  sketch: Sketch;
}

/** Terms, marks, cells and both directions. */
const ARRAYS = TERM_VIEWS.length + MARKS.length + 3;
/** A zero, so that the store takes it for no JSON, then the length of each array. */
const HEADER = (1 + ARRAYS) * Uint16Array.BYTES_PER_ELEMENT;
const utf8 = new TextDecoder();

/** The header, the arrays from the widest numbers to the narrowest, then the rest as JSON. */
export const filedCodec: Codec<Filed> = {
  encode({ storyId, sketch }) {
    const { serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, kinds } = sketch;
    const arrays = [
      ...TERM_VIEWS.map((view) => sketch.terms[view]),
      ...MARKS.map((mark) => new Int32Array(sketch.marks[mark])),
      sketch.cells,
      ...[sketch.gist, sketch.lead].map((direction) => direction?.values ?? new Int8Array()),
    ];
    const flags = Number(hasText) + 2 * Number(dated) + 4 * Number(latin);
    const site = outlet.site ? [outlet.site.host, outlet.site.domain] : [];
    const rest = [storyId, serial, articleId, lang, time, flags, sentences, kinds.roundUp, kinds.routine];
    const text = JSON.stringify([...rest, outlet.name, ...site]);
    const end = arrays.reduce((sum, { byteLength }) => sum + byteLength, HEADER);
    const stored = Buffer.alloc(end + Buffer.byteLength(text));
    let at = HEADER;
    arrays.forEach((array, place) => {
      stored.writeUInt16LE(array.length, 2 + 2 * place);
      stored.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
      at += array.byteLength;
    });
    stored.write(text, end);
    return stored;
  },
  decode(stored) {
    const { buffer } = new Uint8Array(stored);
    const lengths = new Uint16Array(buffer, 2, ARRAYS);
    let [place, offset] = [0, HEADER];
    const next = <View extends ArrayBufferView>(
      Kind: new (of: ArrayBuffer, at: number, length: number) => View,
    ) => {
      const view = new Kind(buffer, offset, lengths[place++] as number);
      offset += view.byteLength;
      return view;
    };
    const entries = () => next(Int32Array);
    const list = () => Array.from(entries());
    const direction = () => {
      const values = next(Int8Array);
      return values.length > 0 ? directionOf(values) : undefined;
    };
    const terms = { words: entries(), grams: entries(), names: entries(), numbers: entries() };
    const marks = { countries: list(), towns: list(), names: list(), quantities: list() };
    const [cells, gist, lead] = [next(Uint16Array), direction(), direction()];
    const [storyId, serial, articleId, lang, time, flags, sentences, roundUp, routine, name, host, domain] =
      JSON.parse(utf8.decode(new Uint8Array(buffer, offset)));
    const outlet = { name, site: host === undefined ? undefined : { host, domain } };
    const [hasText, dated, latin] = [(flags & 1) > 0, (flags & 2) > 0, (flags & 4) > 0];
    const kinds = { roundUp, routine };
    return {
      storyId,
      sketch: {
        serial,
        articleId,
        lang,
        time,
        outlet,
        hasText,
        dated,
        latin,
        sentences,
        terms,
        cells,
        gist,
        lead,
        kinds,
        marks,
      },
    };
  },
};
