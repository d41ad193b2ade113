import type { Match } from '../events/index.ts';
import { type Evidence, gatherEvidence } from './evidence.ts';
import type { Model } from './model.ts';
import type { OpenStories, Story } from './open-stories.ts';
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
  const candidates = stories.near(probe, eligible);
  const evidence = gatherEvidence(
    probe,
    candidates.map((story) => stories.profile(story)),
  );
  const probabilities = evidence.map(judge);
  const probability = Math.max(...probabilities);
  if (!(probability >= threshold)) return undefined;
  const best = probabilities.indexOf(probability);
  return { story: candidates[best] as Story, match: matchOf(evidence[best] as Evidence, probability) };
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
