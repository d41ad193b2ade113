import { createHmac } from 'node:crypto';
import { CLOUD_EVENT_TYPE } from '../../../libs/events/index.ts';
import type { Message } from './delivery.ts';
import type { Destination } from './settings.ts';

/** The event itself, with the headers of Standard Webhooks. Each attempt is signed anew, under the same id. */
export function webhook(
  event: { id: string },
  { type, secret }: Destination & { type: 'webhook' | 'cloudevents' },
  now: number,
): Message {
  const body = JSON.stringify(event);
  const timestamp = String(Math.floor(now / 1000));
  const headers: Record<string, string> = { 'webhook-id': event.id, 'webhook-timestamp': timestamp };
  if (type === 'cloudevents') headers['content-type'] = CLOUD_EVENT_TYPE;
  if (secret) {
    const key = Buffer.from(secret.reveal().replace(/^whsec_/, ''), 'base64');
    const signature = createHmac('sha256', key).update(`${event.id}.${timestamp}.${body}`).digest('base64');
    headers['webhook-signature'] = `v1,${signature}`;
  }
  return { body, headers };
}
