import { setTimeout as sleep } from 'node:timers/promises';
import type { Translator } from '../../../libs/models/translators/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import type { Performer } from '../../../libs/stream/index.ts';
import type { Audience } from '../alert.ts';
import { asOf } from '../late.ts';
import type { AlerterSettings } from '../settings.ts';
import { sendBriefing } from './briefing.ts';
import { type AlertDelivery, type Delivery, deliver, noticeIn } from './delivery.ts';
import type { Notice } from './notice.ts';
import { sendAlert, sendNotice } from './send.ts';
import { type Destination, isChat } from './settings.ts';
import { translatingFor } from './translating.ts';

/** Slack takes one message a second from a webhook, in milliseconds. */
const CHAT_GAP = 1000;

export type CourierSettings = AlerterSettings & Audience;

/** Performs deliveries. There is room for all destinations at once, so one that hangs holds up no other. */
export function createCourier(settings: CourierSettings, translator?: Translator): Performer<Delivery, void> {
  const { destinations, delivery, languages, publicUrl } = settings;
  const translated = translatingFor(languages[0] as string, translator);
  /** The end of the last post to each chat's address, which several destinations may share. */
  const turns = new Map<string, Promise<number>>();

  function inTurn(to: Destination, signal: AbortSignal, post: () => Promise<void>): Promise<void> {
    const posted = Promise.resolve(turns.get(to.url.reveal())).then(async (ended) => {
      if (ended !== undefined)
        await sleep(Math.max(0, ended + CHAT_GAP - performance.now()), undefined, { signal });
      await post();
    });
    const end = () => performance.now();
    turns.set(to.url.reveal(), posted.then(end, end));
    return posted;
  }

  /** The titles, and the summary of a story that has the message to itself. */
  async function translatedNotice(
    notice: Notice,
    request: AlertDelivery,
    signal: AbortSignal,
  ): Promise<Notice> {
    const { listed } = notice;
    const summary = listed.length === 1 ? listed.flatMap((line) => line.summary) : [];
    const passages = [...listed.map(({ quote }) => quote), ...summary].map((quote) => ({ quote }));
    const since = 'event' in request ? Date.parse(request.event.time) : Date.now();
    const quotes = (await translated(passages, request.destination, since, signal)).map(({ quote }) => quote);
    const lines = listed.map((line, index) => ({
      ...line,
      quote: quotes[index] ?? line.quote,
      summary: listed.length === 1 ? quotes.slice(1) : line.summary,
    }));
    return { ...notice, listed: lines };
  }

  return {
    effect: deliver,
    concurrency: Object.keys(destinations).length + 1,
    laneConcurrency: 1,
    async perform(request, signal) {
      if (!Object.hasOwn(destinations, request.destination))
        throw new Failure('it is no longer in the configuration');
      const to = destinations[request.destination] as Destination;
      const options = { timeout: delivery.timeout, signal };
      if ('briefing' in request) {
        const post = () => sendBriefing(request.briefing, to, options);
        return isChat(to) ? inTurn(to, signal, post) : post();
      }
      // The request may have been made before a sleep or a stop.
      if (isChat(to)) {
        const notice = await translatedNotice(noticeIn(request, Date.now()), request, signal);
        await inTurn(to, signal, () => sendNotice(notice, publicUrl, to, options));
      } else if ('event' in request) {
        const event = asOf(request.event, Date.now());
        const [data = event.data] = await translated(
          [event.data],
          request.destination,
          Date.parse(event.time),
          signal,
        );
        await sendAlert({ ...event, data }, to, options);
      } else throw new Failure('it is no longer a chat, and so takes no digest');
    },
  };
}
