import type { Codec } from '../../../stream/state/index.ts';
import { directionOf } from '../../../vectors/projection/index.ts';
import { MARKS } from '../marks.ts';
import { Packer, Unpacker } from '../packing.ts';
import type { Sketch } from '../sketch.ts';
import { TERM_VIEWS } from '../terms.ts';

/** A sketch, with the story whose sample has it. */
export interface Filed {
  storyId: string;
  sketch: Sketch;
}

type Rest = [
  storyId: string,
  articleId: string,
  lang: string,
  time: number,
  roundUp: number,
  routine: number,
  name: string,
  host?: string,
  domain?: string,
];

export const filedCodec: Codec<Filed> = {
  encode({ storyId, sketch }) {
    const { serial, articleId, lang, time, outlet, hasText, dated, latin, sentences, kinds } = sketch;
    const packer = new Packer().count(serial).count(Number(hasText) + 2 * Number(dated) + 4 * Number(latin));
    for (const view of TERM_VIEWS) packer.terms(sketch.terms[view]);
    for (const mark of MARKS) packer.counts(sketch.marks[mark]);
    packer
      .counts(sentences)
      .counts([...sketch.cells])
      .direction(sketch.gist?.values)
      .direction(sketch.lead?.values);
    const site = outlet.site ? [outlet.site.host, outlet.site.domain] : [];
    return packer.end([storyId, articleId, lang, time, kinds.roundUp, kinds.routine, outlet.name, ...site]);
  },
  decode(stored) {
    const read = new Unpacker(stored);
    const direction = () => {
      const values = read.direction();
      return values.length > 0 ? directionOf(values) : undefined;
    };
    const [serial, flags] = [read.count(), read.count()];
    const terms = { words: read.terms(), grams: read.terms(), names: read.terms(), numbers: read.terms() };
    const marks = {
      countries: read.counts(),
      towns: read.counts(),
      names: read.counts(),
      quantities: read.counts(),
    };
    const [sentences, cells, gist, lead] = [
      read.counts(),
      new Uint16Array(read.counts()),
      direction(),
      direction(),
    ];
    const [storyId, articleId, lang, time, roundUp, routine, name, host, domain = ''] = read.rest<Rest>();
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
