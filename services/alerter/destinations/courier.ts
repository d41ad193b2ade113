import {
  attemptAll,
  createTranslator,
  type Translator,
  type TranslatorSettings,
} from '../../../libs/models/translators/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import type { Performer } from '../../../libs/stream/index.ts';
import type { Audience } from '../alert.ts';
import { asOf } from '../late.ts';
import type { AlerterSettings } from '../settings.ts';
import { type Delivery, deliver, type Line } from './delivery.ts';
import { send, sendAlert } from './send.ts';
import { type Destination, isChat } from './settings.ts';
import { slackDigest } from './slack.ts';

/** To one destination at once. */
const LANE_CONCURRENCY = 2;

/** A translator that takes longer is left alone for a while, and alerts go out in their own language. */
const TRANSLATION_TIME = 2000;

export type CourierSettings = AlerterSettings & Audience & { translator?: TranslatorSettings };

/** Performs deliveries. There is room for all destinations at once, so one that hangs holds up no other. */
export function createCourier(settings: CourierSettings): Performer<Delivery, void> {
  const { destinations, delivery, languages, publicUrl } = settings;
  const translator = createTranslator({
    translator: settings.translator && { ...settings.translator, timeout: TRANSLATION_TIME },
  });
  return {
    effect: deliver,
    concurrency: LANE_CONCURRENCY * (Object.keys(destinations).length + 1),
    laneConcurrency: LANE_CONCURRENCY,
    async perform(request, signal) {
      if (!Object.hasOwn(destinations, request.destination))
        throw new Failure('it is no longer in the configuration');
      const to = destinations[request.destination] as Destination;
      const options = { timeout: delivery.timeout, signal };
      const shown = async <T extends Line>(alerts: T[]) =>
        translator ? translated(alerts, languages[0] as string, translator, signal) : alerts;
      if ('event' in request) {
        // The request may have been made before a sleep or a stop.
        const event = asOf(request.event, Date.now());
        const [data = event.data] = await shown([event.data]);
        await sendAlert({ ...event, data }, to, options);
      } else if (isChat(to)) {
        const listed = await shown(request.digest.listed);
        await send(slackDigest({ ...request.digest, listed }, publicUrl), to, options);
      } else throw new Failure('it is no longer a chat, and so takes no digest');
    },
  };
}

/** A rule may fire on a revision whose title is too new to have its translation. */
async function translated<T extends Line>(
  alerts: readonly T[],
  to: string,
  translator: Translator,
  signal: AbortSignal,
): Promise<T[]> {
  const lacking = alerts.filter(({ quote }) => quote.lang !== to && !quote.translations);
  const passages = lacking.map(({ quote }) => ({ text: quote.text, from: quote.lang, to }));
  const { translations } = await attemptAll(translator, passages, signal);
  return alerts.map((alert) => {
    const translation = translations[lacking.indexOf(alert)];
    return translation ? { ...alert, quote: { ...alert.quote, translations: { [to]: translation } } } : alert;
  });
}
