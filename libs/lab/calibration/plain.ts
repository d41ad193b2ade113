import type { Model, Space } from '../../news/stories/index.ts';

/** The least sum of the cosines of meaning and of words. Whitening lowers the first. */
const BARS = { centred: 0.8, whitened: 0.62 };
const WORDS_BAR = 0.25;

/** A rule that needs no fitting: calibration starts from it. It judges by one half at the bar. */
export function plainModel(space: Space, kind: keyof typeof BARS): Model {
  return {
    space,
    judge: ({ views: { gist, words }, byMeaning }) =>
      0.5 + (byMeaning ? gist.mean + words.centroid - BARS[kind] : words.centroid - WORDS_BAR) / 3,
    thresholds: { join: 0.5, merge: 0.5 },
  };
}
