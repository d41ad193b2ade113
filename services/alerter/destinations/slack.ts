import { forDisplay } from '../../../libs/platform/display/index.ts';
import type { Message } from './delivery.ts';
import {
  headline,
  type Line,
  type Notice,
  preamble,
  reasonsOf,
  rulesOf,
  summaryLines,
  unlisted,
} from './notice.ts';

const ZERO_WIDTH_SPACE = '\u200b';

/**
 * Slack reads `<...>` as a mention or a link. The chats that copy its webhooks also act on `@channel`,
 * `[text](link)` and `:emoji:`, and cannot be told not to, so those are parted invisibly.
 */
export function asText(text: string): string {
  return forDisplay(text)
    .replace(/\s+/g, ' ')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@|\](?=\()|:(?=\S)/g, `$&${ZERO_WIDTH_SPACE}`);
}

/** In a digest, so that 50 lines stay within what Slack takes. */
const LONGEST_RULES = 120;

function whole(line: Line): string[] {
  const texts = [
    `[${rulesOf(line)}] ${headline(line)}`,
    ...summaryLines(line.summary).map((text) => `• ${text}`),
  ];
  return [...[...texts, ...reasonsOf(line)].map(asText), line.link];
}

function brief(line: Line): string {
  const rules = rulesOf(line).length > LONGEST_RULES ? `${line.alerts} alerts` : rulesOf(line);
  return `${asText(`[${rules}] ${headline(line)}`)} ${line.link}`;
}

/** For an incoming webhook of Slack, or of a chat that copies it, such as Mattermost. */
export function slack(notice: Notice, publicUrl: string, now: number): Message {
  const { listed } = notice;
  const [above, more] = [preamble(notice, now), unlisted(notice)];
  const lines = [
    ...(above ? [above] : []),
    ...(listed.length === 1 ? listed.flatMap(whole) : listed.map(brief)),
    ...(more > 0 ? [`And ${more} more: ${publicUrl}/alerts`] : []),
  ];
  return messageOf(lines);
}

export function messageOf(lines: readonly string[]): Message {
  return { body: JSON.stringify({ text: lines.join('\n'), mrkdwn: false, unfurl_links: false }) };
}
