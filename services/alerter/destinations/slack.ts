import { forDisplay } from '../../../libs/display/index.ts';
import { type Format, headline } from './message.ts';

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

/** An incoming webhook of Slack, or of a chat that copies it, such as Mattermost. */
export const slack: Format = ({ data: alert }) => ({
  body: JSON.stringify({
    text: [asText(`[${alert.rule}] ${headline(alert)}`), asText(alert.reason), alert.link].join('\n'),
    mrkdwn: false,
    unfurl_links: false,
  }),
});
