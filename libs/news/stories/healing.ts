import type { Match } from '../../events/index.ts';
import { gatherEvidence } from './evidence.ts';
import { bestMatch } from './matching.ts';
import type { Member } from './members.ts';
import type { Membership } from './membership.ts';
import type { Model } from './model.ts';
import type { Story } from './open/index.ts';
import { loosestParts } from './parts.ts';
import { type Profile, profileOf } from './profile.ts';
import type { Sketch } from './sketch.ts';

/** Of two articles, neither is the story. */
const SMALLEST = 3;
/** A part moves only to a story that is this much more probable, so that it does not go back and forth. */
const MARGIN = 0.15;

/** Articles that are to leave a story: for another, or without one for a story of their own. */
export interface Departure {
  members: Member[];
  into?: { story: Story; match: Match } | undefined;
}

/** The loosest part of a story that does not belong with the rest, or belongs better elsewhere. */
export function findDeparture(
  story: Story,
  membership: Membership,
  model: Model,
  eligible: (other: Story) => boolean,
): Departure | undefined {
  const { judge, thresholds } = model;
  const { sketches, placed } = membership.stories.profile(story);
  if (!thresholds.split || story.pinned || sketches.length < SMALLEST) return undefined;
  // Until all are encoded again, a change of encoder would pass for a difference between them.
  const hadVectors = ({ articleId }: Sketch) => membership.find(articleId)?.member.vectors !== undefined;
  if (placed > 0 ? placed < sketches.length : model.space && sketches.some(hadVectors)) return undefined;
  const sideOf = (some: Sketch[]) =>
    profileOf(some, Math.round((story.size * some.length) / sketches.length));
  const belonging = (probe: Profile, side: Profile) => {
    const [found] = gatherEvidence(probe, [side], membership.stories.counts.stories);
    return found ? judge(found[0]) : 0;
  };

  for (const loose of loosestParts(sketches)) {
    const [part, rest] = [sideOf(loose), sideOf(sketches.filter((sketch) => !loose.includes(sketch)))];
    const staying = belonging(part, rest);
    const least = Math.max(thresholds.merge, staying + MARGIN);
    const into = bestMatch(part, membership.stories, eligible, judge, least);
    if (!into && staying >= thresholds.split) continue;

    const goes = (member: Member) => {
      const sampled = sketches.find(({ articleId }) => articleId === member.article.id);
      if (sampled || loose.length === 1) return sampled !== undefined && loose.includes(sampled);
      const probe = profileOf([membership.sketch(member)], 1);
      return belonging(probe, part) > belonging(probe, rest);
    };
    const all = [...membership.members.of(story.id)];
    const members = all.filter(goes);
    // The larger part keeps the id, and may then merge.
    return 2 * members.length <= all.length
      ? { members, into }
      : { members: all.filter((member) => !members.includes(member)) };
  }
  return undefined;
}
