import { type BriefingEvent, toTime } from '../../../libs/events/index.ts';
import { briefingTitle, storiesIn, titleOf } from '../../../libs/news/briefings/index.ts';
import { counted, forDisplay } from '../../../libs/platform/display/index.ts';
import { ACTIVE_FOR } from './alertmanager.ts';
import type { Message } from './delivery.ts';
import { briefingMail } from './mail.ts';
import { type SendOptions, send } from './send.ts';
import type { Destination } from './settings.ts';
import { asText, messageOf } from './slack.ts';
import { sendMail } from './smtp.ts';
import { webhook } from './webhook.ts';

/** With the longest titles, still within what Slack takes as one message. */
const MOST_LISTED = 40;

/** A chat gets the titles, as it has no room for quotes. */
function forChat({ data: briefing }: BriefingEvent): Message {
  const all = storiesIn(briefing);
  const listed = new Set(all.slice(0, MOST_LISTED));
  const lines = briefing.sections.flatMap(({ watch, stories }) =>
    stories
      .filter((story) => listed.has(story))
      .map((story) => {
        const text = `${watch ? `[${watch}] ` : ''}${titleOf(story, briefing)}`;
        return `${asText(text)} (${counted(story.publishers, 'publisher')}) ${story.link}`;
      }),
  );
  const rest = all.length > listed.size ? [`And ${all.length - listed.size} more: ${briefing.link}`] : [];
  const none = all.length === 0 ? ['There is no story to tell from this time.'] : [];
  return messageOf([briefingTitle(briefing), ...briefing.notes.map(asText), ...lines, ...rest, ...none]);
}

function forAlertmanager({ id, subject, data: briefing }: BriefingEvent, now: number): Message {
  const lines = [...briefing.notes, ...storiesIn(briefing).map((story) => titleOf(story, briefing))];
  const alert = {
    labels: { alertname: subject, service: 'crosswire', on: 'briefing', briefing: id },
    annotations: {
      summary: briefingTitle(briefing),
      description: lines.map(forDisplay).join('\n'),
      link: briefing.link,
    },
    startsAt: toTime(now),
    endsAt: toTime(now + ACTIVE_FOR),
    generatorURL: briefing.link,
  };
  return { path: '/api/v2/alerts', body: JSON.stringify([alert]) };
}

export function sendBriefing(event: BriefingEvent, to: Destination, options: SendOptions): Promise<void> {
  if (to.type === 'mail') return sendMail(briefingMail(event), to, options);
  if (to.type === 'slack') return send(forChat(event), to, options);
  if (to.type === 'alertmanager') return send(forAlertmanager(event, Date.now()), to, options);
  return send(webhook(event, to, Date.now()), to, options);
}
