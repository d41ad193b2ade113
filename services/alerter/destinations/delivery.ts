import type { Alert, AlertEvent } from '../../../libs/events/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import { defineEffect, type Effect } from '../../../libs/stream/index.ts';
import { LATE_AFTER } from '../late.ts';
import type { Destination } from './settings.ts';

/** With the longest lines, still within what Slack takes as one message. */
const MOST_LISTED = 50;
const LONGEST_LISTED_TITLE = 200;

export type Line = Pick<Alert, 'rule' | 'link' | 'publishers'> & {
  quote: Pick<Alert['quote'], 'text' | 'lang' | 'translations'>;
};

/** Late alerts as one message. */
export interface Digest {
  /** Those with the most publishers. */
  listed: Line[];
  count: number;
}

export type Delivery = { destination: string } & ({ event: AlertEvent } | { digest: Digest });

/** A request names its destination, and holds nothing of its address. */
export const deliver: Effect<Delivery, void> = { ...defineEffect('deliver'), resendable: true };

export function alertsIn(delivery: Delivery): number {
  return 'digest' in delivery ? delivery.digest.count : 1;
}

/** The time after which it is late. */
export function lateFrom(delivery: Delivery): number {
  if ('digest' in delivery || delivery.event.data.late) return Number.NEGATIVE_INFINITY;
  return Date.parse(delivery.event.time) + LATE_AFTER;
}

export function asDigest(destination: string, deliveries: readonly Delivery[]): Delivery {
  const listed = deliveries
    .flatMap((delivery) => ('digest' in delivery ? delivery.digest.listed : lineOf(delivery.event.data)))
    .sort((a, b) => b.publishers - a.publishers)
    .slice(0, MOST_LISTED);
  const count = deliveries.reduce((sum, delivery) => sum + alertsIn(delivery), 0);
  return { destination, digest: { listed, count } };
}

function lineOf({ rule, link, publishers, quote: { text, lang, translations } }: Alert): Line {
  const cut = (whole: string) =>
    whole.length > LONGEST_LISTED_TITLE ? `${whole.slice(0, LONGEST_LISTED_TITLE).toWellFormed()}…` : whole;
  const short = translations && Object.entries(translations).map(([to, whole]) => [to, cut(whole)]);
  const quote = { text: cut(text), lang, translations: short && Object.fromEntries(short) };
  return { rule, link, publishers, quote };
}

/** What is posted to a destination. */
export interface Message {
  body: string;
  /** Added to the destination's address. */
  path?: string;
  headers?: Record<string, string>;
}

export type Format<D extends Destination = Destination> = (event: AlertEvent, to: D, now: number) => Message;

/** The title for a person: the original, after its machine translation if there is one. */
export function headline({ quote }: Line): string {
  const [translation] = Object.values(quote.translations ?? {});
  const original = forDisplay(quote.text);
  return translation ? `${forDisplay(translation)} (machine translation of: ${original})` : original;
}
