import { forDisplay } from '../../../libs/platform/display/index.ts';
import { type Digest, type Format, headline, type Line, type Message } from './delivery.ts';

const ZERO_WIDTH_SPACE = '\u200b';

/**
 * Slack reads `<...>` as a mention or a link. The chats that copy its webhooks also act on `@channel`,
 * `[text](link)` and `:emoji:`, and cannot be told not to, so those are parted invisibly.
 */
function asText(text: string): string {
  return forDisplay(text)
    .replace(/\s+/g, ' ')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@|\](?=\()|:(?=\S)/g, `$&${ZERO_WIDTH_SPACE}`);
}

const headingOf = (alert: Line) => asText(`[${alert.rule}] ${headline(alert)}`);

function messageOf(lines: readonly string[]): Message {
  return { body: JSON.stringify({ text: lines.join('\n'), mrkdwn: false, unfurl_links: false }) };
}

/** An incoming webhook of Slack, or of a chat that copies it, such as Mattermost. */
export const slack: Format = ({ data: alert }) =>
  messageOf([headingOf(alert), asText(alert.reason), alert.link]);

export function slackDigest({ listed, count }: Digest, publicUrl: string): Message {
  const more = count - listed.length;
  return messageOf([
    `${count} alerts are late: their news is over an hour old.`,
    ...listed.map((alert) => `${headingOf(alert)} ${alert.link}`),
    ...(more > 0 ? [`And ${more} more: ${publicUrl}/alerts`] : []),
  ]);
}
