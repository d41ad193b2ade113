import type { Codec } from '../../../stream/state/index.ts';
import { closeness, directionOf, lengthOf, toDirection } from '../../../vectors/projection/index.ts';
import { Packer, Unpacker } from '../packing.ts';
import { type Profile, sumOf } from '../profile.ts';
import { STEPS } from '../sketch.ts';
import { type Entries, entryOf, FULL_WEIGHT, keyOf, sparseSum, weightOf } from '../sparse.ts';
import type { TermView } from '../terms.ts';

/** How many of a story's heaviest terms are kept, and under how many of them it is filed. */
const KEPT = { grams: 96, names: 32 };
const FILED = { names: 8, words: 6 };

/** The log odds that two stories are of one affair. They are rounded from a logistic fit; see docs/quality.md. */
const ODDS = { lead: 4.6, names: 1.3, grams: 5.7, bias: -5.7 };

/** What is remembered of a story, also after it has closed, to tell what follows from it. */
export interface Trace {
  /** The date of its earliest article. */
  first: number;
  /** How many articles it had. */
  size: number;
  /** A hash of the name of the encoder that `lead` is from. */
  encoder: number;
  /** The terms under which it is filed. */
  keys: number[];
  /** The stories that it was last said to follow. */
  follows: string[];
  grams: Entries;
  names: Entries;
  lead: Int8Array;
}

export function traceOf(profile: Profile, first: number, encoder: number): Trace {
  const [grams, names] = [heaviest(profile, 'grams', KEPT.grams), heaviest(profile, 'names', KEPT.names)];
  const filed = [...names.subarray(0, FILED.names), ...heaviest(profile, 'words', FILED.words)];
  const lead = toDirection(sumOf(profile.sketches, 'lead'), STEPS.lead).values;
  const keys = [...new Set(filed.map(keyOf))];
  return { first, size: profile.size, encoder, keys, follows: [], grams, names, lead };
}

/** The heaviest terms of the sum of a story's articles, as a unit vector. */
function heaviest({ sketches }: Profile, view: TermView, count: number): Entries {
  const sum = new Map<number, number>();
  for (const { terms } of sketches) {
    for (const entry of terms[view]) sum.set(keyOf(entry), (sum.get(keyOf(entry)) ?? 0) + weightOf(entry));
  }
  const kept = [...sum].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, count);
  const scale = FULL_WEIGHT / (lengthOf(kept.map(([, weight]) => weight)) || 1);
  return Int32Array.from(kept, ([key, weight]) => entryOf(key, Math.round(weight * scale)));
}

export function oddsOfOneAffair(a: Trace, b: Trace): number {
  const overlap = (view: 'grams' | 'names') =>
    Math.sqrt(sparseSum.holding([a[view]], () => sparseSum.dot(b[view])));
  const areComparable = a.encoder === b.encoder && a.lead.length > 0 && a.lead.length === b.lead.length;
  const lead = areComparable ? closeness(directionOf(a.lead), directionOf(b.lead)) : 0;
  return ODDS.bias + ODDS.lead * lead + ODDS.names * overlap('names') + ODDS.grams * overlap('grams');
}

export const traceCodec: Codec<Trace> = {
  encode: ({ grams, names, lead, keys, first, size, encoder, follows }) =>
    new Packer().terms(grams).terms(names).direction(lead).counts(keys).end([first, size, encoder, follows]),
  decode(stored) {
    const read = new Unpacker(stored);
    const packed = { grams: read.terms(), names: read.terms(), lead: read.direction(), keys: read.counts() };
    const [first, size, encoder, follows] = read.rest<[number, number, number, string[]]>();
    return { ...packed, first, size, encoder, follows };
  },
};
