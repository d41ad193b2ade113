import { Failure } from '../../../libs/errors/index.ts';
import type { AlertEvent } from '../../../libs/events/index.ts';
import { defineEffect, type Performer } from '../../../libs/stream/index.ts';
import type { AlerterSettings } from '../settings.ts';
import { sendAlert } from './send.ts';
import type { Destination } from './settings.ts';

/** To one destination at once. */
const LANE_CONCURRENCY = 2;

export interface Delivery {
  destination: string;
  event: AlertEvent;
}

export const deliver = defineEffect<Delivery, void>('deliver');

/** Performs deliveries. There is room for all destinations at once, so one that hangs holds up no other. */
export function createCourier({ destinations, delivery }: AlerterSettings): Performer<Delivery, void> {
  return {
    effect: deliver,
    concurrency: LANE_CONCURRENCY * (Object.keys(destinations).length + 1),
    laneConcurrency: LANE_CONCURRENCY,
    async perform({ destination, event }, signal) {
      if (!Object.hasOwn(destinations, destination))
        throw new Failure('it is no longer in the configuration');
      await sendAlert(event, destinations[destination] as Destination, { timeout: delivery.timeout, signal });
    },
  };
}
