import type { AlertEvent, BriefingEvent } from '../../../libs/events/index.ts';
import { defineEffect, type Effect } from '../../../libs/stream/index.ts';
import { asOf } from '../late.ts';
import { type Notice, noticeOf } from './notice.ts';
import type { Destination } from './settings.ts';

/** One alert, or for a chat several as one message. */
export type AlertDelivery = { destination: string } & ({ event: AlertEvent } | { notice: Notice });

export type Delivery = AlertDelivery | { destination: string; briefing: BriefingEvent };

/** A request names its destination, and holds nothing of its address. */
export const deliver: Effect<Delivery, void> = { ...defineEffect('deliver'), resendable: true };

export function alertsIn(delivery: Delivery): number {
  return 'notice' in delivery ? delivery.notice.count : 1;
}

/** What a chat would be told of it now. */
export function noticeIn(delivery: AlertDelivery, now: number): Notice {
  return 'notice' in delivery ? delivery.notice : noticeOf(asOf(delivery.event, now));
}

/** What is posted to a destination. */
export interface Message {
  body: string;
  /** Added to the destination's address. */
  path?: string;
  headers?: Record<string, string>;
}

export type Format<D extends Destination = Destination> = (event: AlertEvent, to: D, now: number) => Message;
