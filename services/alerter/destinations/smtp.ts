import { once } from 'node:events';
import { connect } from 'node:net';
import { unescape as percentDecode } from 'node:querystring';
import { keepLatest } from '../../../libs/platform/collections/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import { asHtml, asPlainText, type Block } from '../../../libs/platform/documents/index.ts';
import { Failure, messageOf } from '../../../libs/platform/errors/index.ts';
import { HttpFailure, isLoopback, toHttpFailure, withDeadline } from '../../../libs/platform/http/index.ts';
import type { Mailbox } from './settings.ts';

const LONGEST_SUBJECT = 160;
/** So that a folded header's lines stay short. */
const ENCODED_WORD = 52;
const QUOTED_LENGTH = 200;
const PORTS = { submission: 587, tls: 465 };
const PERMANENT_FROM = 500;
const REMEMBERED_MAILS = 1000;
/** A server that has the mail may scan it before it answers, and delivers it even so: RFC 5321, 4.5.3.2.6. */
const SCANNING_TIME = 600_000;
const LATE = 'the mail server did not answer in time';

export interface Mail {
  /** The same at each attempt. It becomes the Message-ID. */
  id: string;
  subject: string;
  blocks: Block[];
}

/** What a mail server refused: `for-now`, `this-mail` for good, or `all-mail` until the settings change. */
export class MailRefusal extends Failure {
  readonly extent: 'for-now' | 'this-mail' | 'all-mail';

  constructor(extent: MailRefusal['extent'], message: string) {
    super(message);
    this.extent = extent;
  }
}

/** As nodemailer describes what went wrong. */
interface SmtpError {
  code?: string | undefined;
  command?: string | undefined;
  response?: string | undefined;
  responseCode?: number | undefined;
  recipient?: string | undefined;
  rejectedErrors?: SmtpError[] | undefined;
}

/** Who has a mail that others refused, so that a further attempt is for those alone. */
const served = new Map<string, string[]>();

function loginOf({ url, user, password }: Mailbox) {
  const address = new URL(url.reveal());
  const name = user ?? percentDecode(address.username);
  return name ? { user: name, pass: password?.reveal() ?? percentDecode(address.password) } : undefined;
}

function refusalOf(error: SmtpError, to: Mailbox): MailRefusal {
  const all = error.rejectedErrors?.length ? error.rejectedErrors : [error];
  const isForGood = ({ responseCode = 0 }: SmtpError) => responseCode >= PERMANENT_FROM;
  const { code, command, response, recipient } = all.find((each) => !isForGood(each)) ?? all[0] ?? error;
  // A server may repeat what it was sent.
  const { user = '', pass = '' } = loginOf(to) ?? {};
  const forms = [`\0${user}\0${pass}`, pass].map((text) => Buffer.from(text).toString('base64'));
  const masked = (pass ? [...forms, pass] : []).reduce(
    (text, form) => text.replaceAll(form, '[secret]'),
    response ?? messageOf(error),
  );
  const said = forDisplay(masked).slice(0, QUOTED_LENGTH).toWellFormed();
  const isOfMail = command === 'RCPT TO' || command === 'DATA' || code === 'EMESSAGE';
  const extent = !all.every(isForGood) ? 'for-now' : isOfMail ? 'this-mail' : 'all-mail';
  if (code === 'ETLS' || (code === 'ESOCKET' && /certificate|SSL|TLS/.test(said)))
    return new MailRefusal('for-now', `no secure connection could be made, so nothing was sent: ${said}`);
  if (response === undefined) return new MailRefusal('for-now', `the mail was not taken: ${said}`);
  const what =
    code === 'EAUTH' ? 'the login' : command === 'MAIL FROM' ? 'the sender' : (recipient ?? 'the mail');
  return new MailRefusal(extent, `it refused ${what}: ${said}`);
}

async function transmit(
  { id, subject, blocks }: Mail,
  to: Mailbox,
  signal: AbortSignal,
  handedOver: () => void,
): Promise<void> {
  const [{ createTransport }, { encodeWord }] = await Promise.all([
    import('nodemailer'),
    import('nodemailer/lib/mime-funcs'),
  ]);
  const url = new URL(to.url.reveal());
  const secure = url.protocol === 'smtps:';
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = Number(url.port) || (secure ? PORTS.tls : PORTS.submission);
  const messageId = `<${id}.crosswire@${to.from.address.split('@').at(-1)}>`;
  const key = JSON.stringify([messageId, host, port, to.to]);
  const recipients = to.to.filter((address) => !served.get(key)?.includes(address));
  const line = [...forDisplay(subject).replace(/\s+/g, ' ')];
  const short =
    forDisplay(line.slice(0, LONGEST_SUBJECT).join('')) + (line.length > LONGEST_SUBJECT ? '…' : '');

  // The socket is ours, so that the signal ends it, and so that its peer decides on TLS and not a name.
  const connection = connect({ host, port, signal });
  try {
    await once(connection, 'connect').catch((error) => Promise.reject(toHttpFailure(error)));
    connection.on('error', () => {});
    const isLocal = !secure && isLoopback(connection.remoteAddress ?? '');
    const transport = createTransport({
      ...{ connection, host, port, secure, auth: loginOf(to) },
      requireTLS: !secure && !isLocal && to.tls,
      ignoreTLS: !to.tls,
      // A server on this machine seldom has a certificate that names it, and nobody is in between.
      tls: { rejectUnauthorized: !isLocal },
    });
    transport.use('stream', ({ message }, next) => {
      message.processFunc((text) => text.once('end', handedOver));
      next();
    });
    const sent = await transport
      .sendMail({
        ...{ messageId, from: to.from, to: to.to, text: asPlainText(blocks), html: asHtml(blocks) },
        envelope: { from: to.from.address, to: recipients },
        // A headline that only looks encoded is encoded, or a mail program would decode it.
        subject: short.includes('=?') ? encodeWord(short, 'Q', ENCODED_WORD) : short,
        headers: { 'Auto-Submitted': 'auto-generated' },
      })
      .catch((error) => Promise.reject(refusalOf(error, to)));
    const rejectedErrors: SmtpError[] = sent.rejectedErrors ?? [];
    if (rejectedErrors.length === 0) return void served.delete(key);
    const refused = rejectedErrors.map(({ recipient }) => recipient?.toLowerCase());
    served.set(
      key,
      to.to.filter((address) => !refused.includes(address.toLowerCase())),
    );
    keepLatest(served, REMEMBERED_MAILS);
    throw refusalOf({ rejectedErrors }, to);
  } finally {
    connection.destroy();
  }
}

/**
 * One attempt. It throws a `Failure` in plain words, none of which is the password. The timeout ends once the server
 * has the mail, since to hang up then and try again would deliver it at every attempt.
 */
export async function sendMail(
  mail: Mail,
  to: Mailbox,
  { timeout, signal }: { timeout: number; signal?: AbortSignal },
): Promise<void> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(new HttpFailure('timeout', LATE)), timeout);
  const deadline = {
    time: timeout + SCANNING_TIME,
    late: LATE,
    signal: signal ? AbortSignal.any([signal, late.signal]) : late.signal,
  };
  try {
    await withDeadline(deadline, (stop) => transmit(mail, to, stop, () => clearTimeout(timer)));
  } finally {
    clearTimeout(timer);
  }
}
