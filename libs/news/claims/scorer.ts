import { dot } from '../../vectors/dense/index.ts';
import { agree, valuesConflict } from '../figures/index.ts';
import { oddsOf } from './logistic.ts';
import type { Matcher, Features, PAIR_FEATURES } from './parameters.ts';
import type { Meaning, Statement } from './statement.ts';

export type Scorer = Matcher['pair'];

/** From this cosine up two texts are paraphrases, even if the story's space damps all that they say. */
const PARAPHRASE = { cosine: (globalThis as any).T?.para ?? 0.85, odds: 2 };

/** The log odds that two placed statements say the same. */
export function pairOdds(a: Statement, b: Statement, scorer: Scorer): number {
  const features = featuresOf(a, b);
  const odds = oddsOf(scorer, features);
  return features.cosine >= PARAPHRASE.cosine ? Math.max(odds, PARAPHRASE.odds) : odds;
}

/** Whether they give different values for one thing. However alike they are, they then do not say the same. */
export function conflict(a: Statement, b: Statement): boolean {
  return valuesConflict(a.mentions, b.mentions);
}

/** The same in either order. */
export function featuresOf(a: Statement, b: Statement): Features<typeof PAIR_FEATURES> {
  const [one, other] = [a.meaning as Meaning, b.meaning as Meaning];
  const numbers = overlap(a, b, (x, y) => x.mentions.map((own) => y.mentions.some((its) => agree(own, its))));
  const names = overlap(a, b, (x, y) => x.names.flatMap(({ keys, sure }) => { const has = keys.some((key) => y.names.some((n) => n.keys.includes(key))); return has || sure ? has : []; }));
  const places = overlap(a, b, (x, y) => x.places.map((place) => y.places.includes(place)));
  const fullText = (Number(a.isOfFullText) + Number(b.isOfFullText)) / 2;
  return {
    cosine: dot(one.raw, other.raw),
    storyCosine: dot(one.placed, other.placed),
    numbers: numbers.common,
    loneNumbers: numbers.lone,
    conflict: Number(conflict(a, b)),
    names: names.common,
    loneNames: names.lone,
    places: places.common,
    lonePlaces: places.lone,
    shorter: Math.log1p(Math.min(a.words, b.words)),
    longer: Math.log1p(Math.max(a.words, b.words)),
    headlines: Number(a.record.position === 0) + Number(b.record.position === 0),
    depth: Math.log1p(Math.min(3, Math.max(a.record.position, b.record.position))),
    filler: Math.max(a.record.filler ?? 0, b.record.filler ?? 0),
    sameSide: Number(a.origin.lang === b.origin.lang),
    sameArticle: Number(a.origin === b.origin),
    terms: (2 * a.terms.filter((term) => b.terms.includes(term)).length) / (a.terms.length + b.terms.length + 2),
    fullText,
    fullCosine: fullText * dot(one.raw, other.raw),
  };
}

/** How many things of a kind both name, and how many only one does. `found` tells of each of one's whether the other has it. */
function overlap(a: Statement, b: Statement, found: (of: Statement, within: Statement) => boolean[]) {
  const [ofA, ofB] = [found(a, b), found(b, a)];
  const count = (all: boolean[], value: boolean) => all.filter((one) => one === value).length;
  return {
    common: Math.log1p(Math.min(count(ofA, true), count(ofB, true))),
    lone: Math.log1p(count(ofA, false)) * Math.log1p(count(ofB, false)),
  };
}
