import { articleCount, unpackDirection } from '../../events/index.ts';
import { NO_DOUBT } from '../claims/index.ts';
import { reportOf, STRAY_ODDS, StrayJudge, type SummaryParameters } from '../summaries/index.ts';
import type { Member, StoryDraft } from './draft.ts';
import { sentencesIn } from './member.ts';
import { readSample } from './sample.ts';

/** In log odds. A verdict that stands is not overturned by a hair, since quotes and claims go with it. */
const WORTH_CHANGING = 0.3;
/** The comparer is given an article again when its log odds have moved by this much. */
const WORTH_TELLING = 0.5;
/** For each article that changes, so many others are judged again, each in its turn. */
const TURNS = 4;

interface Judged {
  /** The log odds that each article of the sample is a stray. */
  odds: Map<string, number>;
  /** The articles whose verdict has changed, or the doubt about it. */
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
    const own = odds.get(id) ?? judge.odds(read(member));
    const is = own > STRAY_ODDS - (was ? WORTH_CHANGING : 0);
    const doubt = Math.max(NO_DOUBT, Math.min(own, STRAY_ODDS));
    if (is === was && Math.abs(doubt - (draft.strayOdds.get(id) ?? NO_DOUBT)) < WORTH_TELLING) continue;
    draft.strayOdds.set(id, doubt);
    if (is) strays.set(id, true);
    else strays.delete(id);
    overturned.push(id);
  }
  return { odds, overturned };
}

/** Those that have changed and the next few of all, which keeps the cost of a revision flat. */
function othersToJudge({ head, changes, listing }: StoryDraft): string[] {
  const changed = Array.from(changes.entries(), ([id]) => id);
  if (head.outdated) return Array.from(listing.entries(), ([, { id }]) => id);
  const limit = TURNS * changed.length;
  const next = [...listing.entries({ after: head.judgedUpTo, limit })];
  if (head.judgedUpTo) for (const entry of listing.entries({ limit: limit - next.length })) next.push(entry);
  head.judgedUpTo = limit < articleCount(head) ? (next.at(-1)?.[0] ?? head.judgedUpTo) : undefined;
  return changed.concat(next.map(([, { id }]) => id));
}
