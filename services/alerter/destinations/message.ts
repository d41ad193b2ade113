import type { AlertEvent } from '../../../libs/events/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import type { Line } from './delivery.ts';
import type { Destination } from './settings.ts';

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
