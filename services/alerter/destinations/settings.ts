import { z } from 'zod';
import { secret } from '../../../libs/platform/settings/index.ts';

const address = secret
  .refine((url) => /^https?:$/.test(URL.parse(url.reveal())?.protocol ?? ''), 'expected an HTTP(S) address')
  .describe("Where alerts are posted; for Alertmanager, its root. It is kept secret, as Slack's is a key.");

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

export const destinationSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({ type: z.literal('webhook'), url: address, token, secret: signingKey }),
    z.strictObject({ type: z.literal('cloudevents'), url: address, token, secret: signingKey }),
    z.strictObject({ type: z.literal('alertmanager'), url: address, token }),
    z.strictObject({ type: z.literal('slack'), url: address, token }),
  ],
  {
    error: (issue) =>
      issue.code === 'invalid_union' ? 'expected webhook, cloudevents, alertmanager or slack' : undefined,
  },
);

export type Destination = z.infer<typeof destinationSchema>;

/** People read it as it comes, so a backlog would flood it. */
export function isChat(destination: Destination | undefined): boolean {
  return destination?.type === 'slack';
}
