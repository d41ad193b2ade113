import { type SidesRead, sidesReadIn } from './absence.ts';
import type { ComparerOptions } from './article.ts';
import type { ComparedStory, Verdict } from './compared-story.ts';
import { judge } from './verdict.ts';

/** Judges anew each claim for which something that its verdict rests on has changed, and marks it stale. */
export function judgeAll(story: ComparedStory, options: ComparerOptions): void {
  const sidesRead: SidesRead = story.members.size > 0 ? sidesReadIn(story) : new Map();
  const read = JSON.stringify([...sidesRead]);
  const isOutdated = ({ evidence, consulted }: Verdict) =>
    read !== story.sidesRead ||
    evidence.some(({ record }) => story.unsaved.has(record.id)) ||
    consulted.some((id) => story.reshaped.has(id));
  for (const [id, verdict] of story.verdicts) if (isOutdated(verdict)) story.stale.add(id);
  story.sidesRead = read;
  story.reshaped.clear();

  const grounds = { ...options.parameters.byMeaning, sidesRead };
  for (const id of story.stale) {
    if (story.members.has(id)) story.verdicts.set(id, judge(story, id, grounds, options));
    else story.verdicts.delete(id);
  }
}
