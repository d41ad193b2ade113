import { z } from 'zod';
import { duration } from '../../libs/platform/settings/index.ts';
import { destinationSchema } from './destinations/settings.ts';
import { ruleSchema } from './rules/settings.ts';

export const alerterSettings = {
  alerts: z
    .array(ruleSchema)
    .prefault([{ on: 'new-story' }])
    .describe('The alert rules.'),
  destinations: z
    .record(z.string(), destinationSchema)
    .default({})
    .describe('Where alerts and briefings go, by name.'),
  delivery: z
    .strictObject({
      timeout: duration.prefault('20s').describe('How long a destination has to answer.'),
      gather: duration
        .prefault('5s')
        .describe('How long an alert for a chat or a mailbox waits for others to share its message.'),
      burst: z
        .int()
        .positive()
        .default(3)
        .describe(
          'The most messages of timely alerts that it gets in `burstWithin`. More stories make a digest.',
        ),
      burstWithin: duration.prefault('1m').describe('See `burst`. It is also the longest wait for a digest.'),
      giveUpAfter: duration
        .prefault('3d')
        .describe(
          'A delivery that has failed this long, while the monitor ran and had a network, goes to `dead-letters`.',
        ),
    })
    .prefault({}),
};

export type AlerterSettings = z.infer<z.ZodObject<typeof alerterSettings>>;

/** What no single setting can tell: that rules have names of their own, and name destinations that exist. */
export function checkRules({ alerts, destinations }: AlerterSettings, context: z.RefinementCtx): void {
  if (context.issues.length > 0) return;
  const known = Object.keys(destinations);
  const names = new Set<string>();
  alerts.forEach(({ name, to }, index) => {
    const complain = (key: string, message: string) =>
      context.addIssue({ code: 'custom', path: ['alerts', index, key], message });
    if (names.has(name)) {
      complain('name', `an earlier rule is named ${name} too; give each a name of its own`);
    }
    names.add(name);
    for (const unknown of to.filter((destination) => !known.includes(destination))) {
      complain('to', `no destination is named ${unknown}; there are: ${known.join(', ') || 'none'}`);
    }
  });
}
