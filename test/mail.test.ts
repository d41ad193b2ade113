import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { topics } from '../libs/events/index.ts';
import { isLoopback } from '../libs/platform/http/addresses.ts';
import { destinationSchema, type Mailbox } from '../services/alerter/destinations/settings.ts';
import { sendMail } from '../services/alerter/destinations/smtp.ts';
import { Newsroom } from '../services/alerter/fixtures/newsroom.ts';
import { crosswire } from './support/cli.ts';
import { temporaryFolder } from './support/folders.ts';
import { describeWithSmtp, headerOf, startSmtp } from './support/smtp.ts';

vi.mock('../libs/platform/http/addresses.ts', { spy: true });

const LOGIN = { user: 'desk', password: 'open sesame' };
const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000 });

/** Tests reach no other machine, so the server on loopback stands for one. */
function asIfElsewhere(): void {
  vi.mocked(isLoopback).mockReturnValue(false);
  onTestFinished(() => void vi.mocked(isLoopback).mockReset());
}

function send(destination: object, subject = 'A test') {
  const mail = { id: 'one', subject, blocks: [{ kind: 'note' as const, pieces: [subject] }] };
  return sendMail(mail, destinationSchema.parse(destination) as Mailbox, { timeout: 60_000 });
}

async function alerted(destination: object) {
  const newsroom = await Newsroom.of({
    alerts: [{ minPublishers: 1, to: ['desk'] }],
    destinations: { desk: destination },
  });
  await newsroom.report('s', {});
  await newsroom.run(120_000);
  return newsroom;
}

describe("a mailbox's settings", () => {
  const given = { type: 'mail', url: 'smtp://127.0.0.1:9', from: 'a@desk.test', to: ['b@desk.test'] };
  it.each([
    [{ ...LOGIN, tls: false }, /no password is sent in clear/],
    [{ url: 'smtp://desk:word@127.0.0.1:9', tls: false }, /no password is sent in clear/],
    [{ url: 'smtp://127.0.0.1:9?ignoreTLS=true' }, /nothing after that/],
    [{ url: 'http://127.0.0.1:9' }, /smtp:\/\/HOST/],
    [{ user: 'desk' }, /needs a user and a password/],
    [{ to: ['b@desk.test\r\nBcc: c@desk.test'] }, /an address such as/],
  ])('refuses %j', (wrong, message) => {
    expect(destinationSchema.safeParse({ ...given, ...wrong }).error?.message).toMatch(message);
  });
});

describeWithSmtp('mail', () => {
  it.each([
    'Storm\r\nBcc: other@desk.test\r\n\r\n.\r\nQUIT',
    'Storm =?utf-8?B?U2FmZQ==?= ahead',
    '<img src=x onerror=alert(1)> "Storm" & عاصفة 暴风雨 🌧',
  ])('keeps %j as text in the subject and both bodies', async (title) => {
    const server = await startSmtp();
    await send(server.destination, title);
    await eventually(() => server.mails).toHaveLength(1);
    const [mail] = server.mails;
    const line = title.replace(/\s+/g, ' ');
    expect(headerOf(mail!, 'subject')).toBe(line);
    expect(headerOf(mail!, 'bcc')).toBeUndefined();
    expect(mail).toMatchObject({
      recipients: ['editor@desk.test'],
      html: expect.not.stringContaining('<img'),
    });
    expect(mail!.text.trim()).toBe(line);
  });

  it('sends no login and no mail to another machine without TLS, or with a certificate that is not trusted', async () => {
    asIfElsewhere();
    for (const tls of [undefined, 'starttls', 'implicit'] as const) {
      const server = await startSmtp({ tls, ...LOGIN });
      await expect(send({ ...server.destination, ...LOGIN })).rejects.toThrow(/no secure connection/);
      expect([server.logins, server.mails]).toEqual([[], []]);
    }
  });

  it('sends in clear to a relay only when told to', async () => {
    asIfElsewhere();
    const server = await startSmtp();
    await expect(send(server.destination)).rejects.toThrow(/no secure connection/);
    await send({ ...server.destination, tls: false });
    await eventually(() => server.mails).toHaveLength(1);
  });

  it('logs in over both kinds of TLS', async () => {
    const [cwd, plain, secure] = [
      temporaryFolder(),
      await startSmtp({ tls: 'starttls', ...LOGIN }),
      await startSmtp({ tls: 'implicit', ...LOGIN }),
    ];
    const url = plain.destination.url.replace('//', '//desk:open%20sesame@');
    const destinations = { a: { ...plain.destination, url }, b: { ...secure.destination, ...LOGIN } };
    writeFileSync(join(cwd, 'crosswire.yaml'), JSON.stringify({ destinations }));
    const ended = await crosswire(['alerts', 'test'], {
      cwd,
      env: { NODE_EXTRA_CA_CERTS: secure.certificate },
    });
    expect(ended.status, ended.stderr).toBe(0);
    for (const server of [plain, secure]) {
      await eventually(() => server.mails).toMatchObject([{ isSecure: true }]);
      expect(server.logins).toEqual([{ ...LOGIN, isSecure: true }]);
    }
  });

  it('tries a recipient who was put off again, alone and under the same Message-ID', async () => {
    const server = await startSmtp();
    const newsroom = await alerted({ ...server.destination, to: ['editor@desk.test', 'later@desk.test'] });
    await eventually(() => server.mails.map(({ recipients }) => recipients)).toEqual([
      ['editor@desk.test'],
      ['later@desk.test'],
    ]);
    expect(new Set(server.mails.map((mail) => headerOf(mail, 'message-id'))).size).toBe(1);
    expect(headerOf(server.mails[0]!, 'subject')).toBe('[new-story] The headline of s');
    expect(newsroom.timeline.take(topics.deadLetters)).toEqual([]);
  });

  it('waits past the timeout for a server that has the mail, and not for one that is silent before', async () => {
    const [scanning, silent] = [await startSmtp({ unanswered: 1 }), createServer().listen(0, '127.0.0.1')];
    await once(silent, 'listening');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => {
      vi.useRealTimers();
      silent.close();
    });
    const failures: string[] = [];
    const attempt = (name: string, url: string) =>
      send({ ...scanning.destination, url }).catch(({ message }) => failures.push(`${name}: ${message}`));

    const attempts = [attempt('scanning', scanning.destination.url)];
    while (scanning.mails.length === 0 && failures.length === 0) await sleep(20);
    attempts.push(attempt('silent', `smtp://127.0.0.1:${(silent.address() as AddressInfo).port}`));
    await vi.advanceTimersByTimeAsync(300_000);
    expect(failures).toEqual(['silent: the mail server did not answer in time']);
    await vi.advanceTimersByTimeAsync(400_000);
    await Promise.all(attempts);
    expect(failures).toHaveLength(2);
  });

  it('sets a mail aside at once when a recipient is refused for good, and the others have it', async () => {
    const server = await startSmtp();
    const newsroom = await alerted({ ...server.destination, to: ['editor@desk.test', 'nobody@desk.test'] });
    expect(newsroom.timeline.take(topics.deadLetters)).toMatchObject([
      { cause: expect.stringMatching(/refused nobody@desk.test: 550/) },
    ]);
    await eventually(() => server.mails).toMatchObject([{ recipients: ['editor@desk.test'] }]);
  });

  it('tries a wrong password once, never repeats it, and keeps the mail for the next start', async () => {
    const server = await startSmtp(LOGIN);
    const newsroom = await alerted({ ...server.destination, ...LOGIN, password: 'open barley' });
    expect(newsroom.stage.problems?.()).toEqual([
      expect.stringMatching(/the login: 535 5.7.8 \[secret\] is wrong.*paused/),
    ]);
    await eventually(() => server.logins).toHaveLength(1);

    await newsroom.restart({ destinations: { desk: { ...server.destination, ...LOGIN } } });
    await newsroom.run(20_000);
    await eventually(() => server.mails).toHaveLength(1);
  });
});
