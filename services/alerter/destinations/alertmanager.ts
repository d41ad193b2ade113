import { toTime } from '../../../libs/events/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import type { Format } from './delivery.ts';
import { headline, summaryLines } from './notice.ts';

/** Long enough to outlast Alertmanager's grouping, and shorter than the 4 hours after which it repeats. */
export const ACTIVE_FOR = 3_600_000;

/** Alertmanager's v2 API. It knows an alert by its labels, so a repeat is the same alert, and none holds feed text. */
export const alertmanager: Format = ({ id, time, data: alert }, _to, now) => ({
  path: '/api/v2/alerts',
  body: JSON.stringify([
    {
      labels: {
        alertname: alert.rule,
        service: 'crosswire',
        on: alert.on,
        story: alert.storyId,
        language: alert.language,
        watch: alert.watch && 'true',
        follow_up: alert.followUp && id,
      },
      annotations: {
        summary: headline(alert),
        description: forDisplay(alert.reason),
        quotes: summaryLines(alert.summary ?? []).join('\n') || undefined,
        link: alert.link,
      },
      // It refuses an alert that ends before it starts, as one would that fired while the clock was ahead.
      startsAt: Date.parse(time) > now ? toTime(now) : time,
      endsAt: toTime(now + ACTIVE_FOR),
      generatorURL: alert.link,
    },
  ]),
});
