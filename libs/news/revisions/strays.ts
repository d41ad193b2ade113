import { unpackDirection } from '../../events/index.ts';
import { reportOf, STRAY_ODDS, StrayJudge, type SummaryParameters } from '../summaries/index.ts';
import type { Member, StoryDraft } from './draft.ts';
import { sentencesIn } from './member.ts';
import { readSample } from './sample.ts';

/** In log odds. A verdict that stands is not overturned by a hair, since quotes and claims go with it. */
const WORTH_CHANGING = 0.3;
/** Articles outside the sample are judged again each time that this share of the story has changed. */
const TURNOVER = 0.25;

interface Judged {
  /** The log odds that each article of the sample is a stray. */
  odds: Map<string, number>;
  /** The articles whose verdict has changed. */
  overturned: string[];
}

/** Brings the story's list of strays up to date. */
export function judgeStrays(draft: StoryDraft, parameters: SummaryParameters): Judged {
  const { head, members, strays } = draft;
  const read = (member: Member) => {
    const { lead } = member;
    return reportOf(
      sentencesIn(member),
      lead && lead.encoder === head.encoder ? unpackDirection(lead.direction) : undefined,
    );
  };
  const reports = readSample(draft).map(read);
  const judge = new StrayJudge(reports, parameters);
  const odds = new Map(reports.map((report) => [report.id, judge.odds(report)]));

  const overturned: string[] = [];
  for (const id of new Set([...odds.keys(), ...othersToJudge(draft)])) {
    const member = members.get(id);
    if (!member) continue;
    const was = strays.has(id);
    const is = (odds.get(id) ?? judge.odds(read(member))) > STRAY_ODDS - (was ? WORTH_CHANGING : 0);
    if (is === was) continue;
    if (is) strays.set(id, true);
    else strays.delete(id);
    overturned.push(id);
  }
  return { odds, overturned };
}

/** Those that have changed, and now and then all, which keeps the mean cost of a revision flat. */
function othersToJudge({ head, changes, listing }: StoryDraft): string[] {
  const changed = Array.from(changes.entries(), ([id]) => id);
  const size = Object.values(head.coverage).reduce((sum, { articles }) => sum + articles, 0);
  head.unjudged = (head.unjudged ?? size) + changed.length;
  if (head.unjudged < TURNOVER * size && !head.outdated) return changed;
  head.unjudged = 0;
  return Array.from(listing.entries(), ([, { id }]) => id);
}
