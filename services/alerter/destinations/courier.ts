import { Failure } from '../../../libs/errors/index.ts';
import type { AlertEvent } from '../../../libs/events/index.ts';
import { defineEffect, type Performer } from '../../../libs/stream/index.ts';
import {
  attemptAll,
  createTranslator,
  type Translator,
  type TranslatorSettings,
} from '../../../libs/translate/index.ts';
import type { Audience } from '../alert.ts';
import type { AlerterSettings } from '../settings.ts';
import { sendAlert } from './send.ts';
import type { Destination } from './settings.ts';

/** To one destination at once. */
const LANE_CONCURRENCY = 2;

/** A translator that takes longer is left alone for a while, and alerts go out in their own language. */
const TRANSLATION_TIME = 2000;

export interface Delivery {
  destination: string;
  event: AlertEvent;
}

export const deliver = defineEffect<Delivery, void>('deliver');

export type CourierSettings = AlerterSettings &
  Pick<Audience, 'languages'> & { translator?: TranslatorSettings };

/** Performs deliveries. There is room for all destinations at once, so one that hangs holds up no other. */
export function createCourier(settings: CourierSettings): Performer<Delivery, void> {
  const { destinations, delivery, languages } = settings;
  const translator = createTranslator({
    translator: settings.translator && { ...settings.translator, timeout: TRANSLATION_TIME },
  });
  return {
    effect: deliver,
    concurrency: LANE_CONCURRENCY * (Object.keys(destinations).length + 1),
    laneConcurrency: LANE_CONCURRENCY,
    async perform({ destination, event }, signal) {
      if (!Object.hasOwn(destinations, destination))
        throw new Failure('it is no longer in the configuration');
      const shown = translator ? await translated(event, languages[0] as string, translator, signal) : event;
      await sendAlert(shown, destinations[destination] as Destination, { timeout: delivery.timeout, signal });
    },
  };
}

/** A rule may fire on a revision whose title is too new to have its translation. */
async function translated(
  event: AlertEvent,
  to: string,
  translator: Translator,
  signal: AbortSignal,
): Promise<AlertEvent> {
  const { quote } = event.data;
  if (quote.lang === to || quote.translations) return event;
  const { translations } = await attemptAll(translator, [{ text: quote.text, from: quote.lang, to }], signal);
  const [translation] = translations;
  if (!translation) return event;
  return { ...event, data: { ...event.data, quote: { ...quote, translations: { [to]: translation } } } };
}
