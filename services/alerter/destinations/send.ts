import type { AlertEvent } from '../../../libs/events/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import { isLoopback, post, retryAfter } from '../../../libs/platform/http/index.ts';
import { alertmanager } from './alertmanager.ts';
import type { Message } from './delivery.ts';
import { noticeMail } from './mail.ts';
import { type Notice, noticeOf } from './notice.ts';
import type { Destination, WebDestination } from './settings.ts';
import { slack } from './slack.ts';
import { sendMail } from './smtp.ts';
import { webhook } from './webhook.ts';

/** How much of a refusal's text is worth repeating. */
const QUOTED_LENGTH = 120;

const WEB_PAGE = /<(!doctype html|html|head|body|meta|script|form)\b/i;

/** A destination's answer, other than success. */
export class Refusal extends Failure {
  readonly status: number;
  /** How long it asked us to wait, in milliseconds. */
  readonly wait: number | undefined;

  constructor(status: number, text: string, wait: number | undefined) {
    const said = text.trimStart().startsWith('<') ? '' : text.replace(/\s+/g, ' ').trim();
    super(`it answered with status ${status}${said && `: ${said.slice(0, QUOTED_LENGTH).toWellFormed()}`}`);
    this.status = status;
    this.wait = wait;
  }
}

function format(event: AlertEvent, to: WebDestination, now: number): Message {
  if (to.type === 'webhook' || to.type === 'cloudevents') return webhook(event, to, now);
  return alertmanager(event, to, now);
}

export interface SendOptions {
  timeout: number;
  signal?: AbortSignal;
}

export function sendNotice(
  notice: Notice,
  publicUrl: string,
  to: Destination,
  options: SendOptions,
): Promise<void> {
  if (to.type === 'mail') return sendMail(noticeMail(notice, publicUrl, Date.now()), to, options);
  return send(slack(notice, publicUrl, Date.now()), to, options);
}

export function sendAlert(event: AlertEvent, to: Destination, options: SendOptions): Promise<void> {
  if (to.type === 'mail' || to.type === 'slack') return sendNotice(noticeOf(event), '', to, options);
  return send(format(event, to, Date.now()), to, options);
}

/** One attempt. It throws a `Failure` in plain words, none of which is the destination's address. */
export async function send(
  { body, path = '', headers }: Message,
  to: WebDestination,
  options: SendOptions,
): Promise<void> {
  const url = new URL(to.url.reveal());
  if (!url.pathname.endsWith(path)) url.pathname = url.pathname.replace(/\/$/, '') + path;
  const authorization = to.token && `Bearer ${to.token.reveal()}`;
  const answer = await post(url, { ...options, body, headers: { ...headers, authorization } });
  if (answer.status >= 300)
    throw new Refusal(answer.status, answer.text, retryAfter(answer.headers, Date.now()));
  if (mayBeForged(url) && answer.text.trimStart().startsWith('<') && WEB_PAGE.test(answer.text))
    throw new Failure("it answered with a web page, as a network's sign-in page does in plain HTTP");
}

function mayBeForged({ protocol, hostname }: URL): boolean {
  return protocol === 'http:' && hostname !== 'localhost' && !isLoopback(hostname.replace(/^\[|\]$/g, ''));
}
