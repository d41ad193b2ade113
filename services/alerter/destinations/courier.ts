import { setTimeout as sleep } from 'node:timers/promises';
import type { Translator } from '../../../libs/models/translators/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import type { Performer } from '../../../libs/stream/index.ts';
import type { Audience } from '../alert.ts';
import { asOf } from '../late.ts';
import type { AlerterSettings } from '../settings.ts';
import { type Delivery, deliver } from './delivery.ts';
import { send, sendAlert } from './send.ts';
import { type Destination, isChat } from './settings.ts';
import { slackDigest } from './slack.ts';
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
    if (!isChat(to)) return post();
    const posted = Promise.resolve(turns.get(to.url.reveal())).then(async (ended) => {
      if (ended !== undefined)
        await sleep(Math.max(0, ended + CHAT_GAP - performance.now()), undefined, { signal });
      await post();
    });
    const end = () => performance.now();
    turns.set(to.url.reveal(), posted.then(end, end));
    return posted;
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
      if ('event' in request) {
        // The request may have been made before a sleep or a stop.
        const event = asOf(request.event, Date.now());
        const [data = event.data] = await translated(
          [event.data],
          request.destination,
          Date.parse(event.time),
          signal,
        );
        await inTurn(to, signal, () => sendAlert({ ...event, data }, to, options));
      } else if (isChat(to)) {
        const listed = await translated(request.digest.listed, request.destination, Date.now(), signal);
        await inTurn(to, signal, () =>
          send(slackDigest({ ...request.digest, listed }, publicUrl), to, options),
        );
      } else throw new Failure('it is no longer a chat, and so takes no digest');
    },
  };
}
