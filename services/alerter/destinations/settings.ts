import { z } from 'zod';
import { secret } from '../../../libs/platform/settings/index.ts';

const address = secret
  .refine((url) => /^https?:$/.test(URL.parse(url.reveal())?.protocol ?? ''), 'expected an HTTP(S) address')
  .describe(
    "Where alerts are posted; for Alertmanager, its root; for `mail`, `smtp://HOST` or `smtps://HOST`. It is kept secret, as Slack's is a key.",
  );

const token = secret
  .refine((given) => /^[ -~]+$/.test(given.reveal()), 'expected one line of ASCII')
  .optional()
  .describe('Sent as `Authorization: Bearer`.');

const signingKey = secret
  .refine(
    (key) => /^(whsec_)?[A-Za-z0-9+/]{2,}={0,2}$/.test(key.reveal()),
    'expected whsec_ and a key in base64, such as the output of: echo whsec_$(openssl rand -base64 32)',
  )
  .optional()
  .describe('For `webhook` and `cloudevents`: the key that signs it, as Standard Webhooks defines.');

const mailAddress = z.email({
  pattern: z.regexes.html5Email,
  error: 'expected an address such as desk@example.org',
});

const mailboxSchema = z
  .strictObject({
    type: z.literal('mail'),
    url: secret.refine((url) => {
      const { protocol = '', hostname, pathname = '', search, hash } = URL.parse(url.reveal()) ?? {};
      return /^smtps?:$/.test(protocol) && hostname && pathname.length <= 1 && !search && !hash;
    }, 'expected smtp://HOST or smtps://HOST, perhaps with a port, and nothing after that'),
    user: z.string().min(1).optional().describe('For `mail`: the login.'),
    password: secret.optional().describe('For `mail`.'),
    from: mailAddress
      .transform((address) => ({ name: 'crosswire', address }))
      .describe("For `mail`: the sender's address."),
    to: z.array(mailAddress).min(1).max(100).describe('For `mail`: the addresses that get it.'),
    tls: z
      .boolean()
      .default(true)
      .describe('For `mail`: false sends in clear, to a relay that has no TLS and needs no login.'),
  })
  .superRefine(({ url, user, password, tls }, context) => {
    if (context.issues.length > 0) return;
    const complain = (key: string, message: string) =>
      context.addIssue({ code: 'custom', path: [key], message });
    const address = new URL(url.reveal());
    const [hasUser, hasPassword] = [Boolean(user || address.username), Boolean(password || address.password)];
    if (hasUser !== hasPassword)
      complain(hasUser ? 'password' : 'user', 'a login needs a user and a password');
    if (!tls && (hasUser || address.protocol === 'smtps:'))
      complain('tls', 'may be false only with smtp:// and no login, as no password is sent in clear');
  });

export type Mailbox = z.infer<typeof mailboxSchema>;

export const destinationSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({ type: z.literal('webhook'), url: address, token, secret: signingKey }),
    z.strictObject({ type: z.literal('cloudevents'), url: address, token, secret: signingKey }),
    z.strictObject({ type: z.literal('alertmanager'), url: address, token }),
    z.strictObject({ type: z.literal('slack'), url: address, token }),
    mailboxSchema,
  ],
  {
    error: (issue) =>
      issue.code === 'invalid_union'
        ? 'expected webhook, cloudevents, alertmanager, slack or mail'
        : undefined,
  },
);

export type Destination = z.infer<typeof destinationSchema>;

/** One that is posted to by HTTP. */
export type WebDestination = Exclude<Destination, Mailbox>;

/** People read it as it comes, so a backlog would flood it. */
export function isChat(destination: Destination | undefined): boolean {
  return destination?.type === 'slack' || destination?.type === 'mail';
}
