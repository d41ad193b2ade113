import type { Figure, FollowUp } from '../../../libs/events/index.ts';
import { figureValues, type LastHead, type WatchedStory } from '../story.ts';
import { amountOf, type Finding } from './triggers.ts';

/** What has happened to a story since its last revision, which is news to those who were told of it. */
export interface Development extends Finding {
  followUp: {
    kind: FollowUp;
    /** What tells it from others of its kind. */
    detail: string;
  };
}

type Finder = (story: WatchedStory, last: LastHead | undefined) => Development[];

const merge: Finder = ({ head, reports }, last) => {
  // Of a story from an earlier release, it is not known which merges are new. An undo passes on old ones.
  const isFirst = head.revision === 1 && head.splitCause !== 'undo';
  const known = last?.mergedFrom ?? (isFirst ? [] : head.mergedFrom);
  const absorbed = head.mergedFrom.filter((id) => !known.includes(id));
  if (absorbed.length === 0) return [];
  const others = absorbed.length === 1 ? 'another story' : `${absorbed.length} other stories`;
  const reason = `Merged with ${others}; the publishers are now ${head.publishers}.`;
  return [{ reason, causes: reports(), followUp: { kind: 'merge', detail: absorbed.join(' ') } }];
};

const split: Finder = ({ head, reports }, last) => {
  if (last || !head.splitFrom) return [];
  const reason = 'Split off from a story that has alerted: these reports are of another event.';
  return [{ reason, causes: reports(), followUp: { kind: 'split', detail: head.id } }];
};

const figure: Finder = ({ head, reports }, last) => {
  if (!last) return [];
  return head.figures.flatMap((figure: Figure) => {
    const [before, latest] = figure.values.slice(-2);
    const detail = figureValues(figure).at(-1) as string;
    if (!before || !latest || last.figures.includes(detail)) return [];
    const [was, is] = [amountOf(figure, before), amountOf(figure, latest)];
    const reason =
      figure.kind === 'revised'
        ? `A figure has changed from ${was} to ${is}.`
        : `A new figure, ${is}, stands against ${was}.`;
    const causes = reports().filter(({ id }) => latest.reports.some(({ articleId }) => articleId === id));
    return { reason, causes, evidence: latest.reports[0], followUp: { kind: 'figure' as const, detail } };
  });
};

const FINDERS: Record<FollowUp, Finder> = { merge, split, figure };

export function developments(
  story: WatchedStory,
  last: LastHead | undefined,
  kinds: readonly FollowUp[],
): Development[] {
  return kinds.flatMap((kind) => FINDERS[kind](story, last));
}
