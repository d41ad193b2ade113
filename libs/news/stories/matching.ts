import type { Match } from '../../events/index.ts';
import { type Evidence, gatherEvidence } from './evidence.ts';
import type { Model } from './model.ts';
import type { OpenStories, Story } from './open/index.ts';
import type { Profile } from './profile.ts';
import type { Sketch } from './sketch.ts';

/** The eligible story that a probe most probably belongs with, if that is probable enough. */
export function bestMatch(
  probe: Profile,
  stories: OpenStories,
  eligible: (story: Story) => boolean,
  judge: Model['judge'],
  threshold: number,
): { story: Story; match: Match } | undefined {
  if (threshold >= 1) return undefined;
  const candidates = stories.near(probe, eligible);
  const profiles = candidates.map((story) => stories.profile(story));
  let best: { evidence: Evidence; place: number; probability: number } | undefined;
  for (const [evidence, place] of gatherEvidence(probe, profiles, stories.counts.stories)) {
    const probability = judge(evidence);
    if (probability > (best?.probability ?? threshold)) best = { evidence, place, probability };
  }
  return best && { story: candidates[best.place] as Story, match: matchOf(best.evidence, best.probability) };
}

function matchOf({ views, story, byMeaning }: Evidence, probability: number): Match {
  const round = (value: number) => Math.min(1, Math.round(value * 100) / 100);
  return {
    probability: round(probability),
    nearest: (views.gist.nearest ?? views.words.nearest ?? (story.sketches[0] as Sketch)).articleId,
    meaning: byMeaning ? round(views.gist.best) : undefined,
    words: round(views.words.best),
    names: round(views.names.best),
  };
}
