import { type BriefingEvent, fingerprint } from '../../../libs/events/index.ts';
import { briefingBlocks, briefingTitle, storiesIn, titleOf } from '../../../libs/news/briefings/index.ts';
import type { Block } from '../../../libs/platform/documents/index.ts';
import { headline, type Line, type Notice, preamble, reasonsOf, rulesOf, unlisted } from './notice.ts';
import type { Mail } from './smtp.ts';

function blocksOf(line: Line): Block[] {
  const summary = line.summary.map(
    (quote): Block => ({
      kind: 'item',
      pieces: [headline({ quote })],
      aside: ['— ', { text: quote.source || 'source', link: quote.url }],
    }),
  );
  const why = `${rulesOf(line)} · ${reasonsOf(line).join(' ')}`;
  return [{ kind: 'lead', pieces: [{ text: headline(line), link: line.link }], aside: [why] }, ...summary];
}

export function noticeMail(notice: Notice, publicUrl: string, now: number): Mail {
  const { id, listed } = notice;
  const first = listed[0] as Line;
  const [above, more] = [preamble(notice, now), unlisted(notice)];
  const rest = { text: `And ${more} more.`, link: `${publicUrl}/alerts` };
  return {
    id,
    subject: `[${listed.length > 1 ? `${listed.length} stories` : rulesOf(first)}] ${headline(first)}`,
    blocks: [
      ...(above ? [{ kind: 'note' as const, pieces: [above] }] : []),
      ...listed.flatMap(blocksOf),
      ...(more > 0 ? [{ kind: 'note' as const, pieces: [rest] }] : []),
    ],
  };
}

export function briefingMail({ id, data: briefing }: BriefingEvent): Mail {
  const [largest] = storiesIn(briefing).sort((a, b) => b.added.publishers - a.added.publishers);
  return {
    // Two monitors may have schedules of one name and hour, and a mailbox drops a second mail with one id.
    id: fingerprint(id, briefing.since, briefing.until),
    subject: `${briefingTitle(briefing)}${largest ? `: ${titleOf(largest, briefing)}` : ''}`,
    blocks: briefingBlocks(briefing),
  };
}
