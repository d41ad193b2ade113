import type { Encoder } from '../../models/encoder/index.ts';
import { type ComparedArticle, Comparer, type LabelledGroup } from '../../news/claims/index.ts';
import type { Parameters as FittedParameters } from '../../news/parameters/index.ts';
import { storyOf } from '../../news/revisions/index.ts';
import { coverage } from '../../news/summaries/index.ts';
import type { Pause } from '../../platform/telemetry/index.ts';
import type { LabelledStory } from '../newsroom/index.ts';
import { groupOfStory, type LabelledCase } from './groups.ts';
import { encodeSentences } from './trial.ts';

/** Notes what it is given, and compares nothing. */
class Recorder extends Comparer {
  given: readonly ComparedArticle[] = [];

  override revise(
    ...[state, storyId, update]: Parameters<Comparer['revise']>
  ): ReturnType<Comparer['revise']> {
    this.given = update.changed;
    return super.revise(state, storyId, { ...update, changed: [] });
  }
}

/**
 * The stories as the comparer is given them, with the summarizer's verdicts on strays and filler, mistakes and
 * all; and the vectors of those and of the cases.
 */
export async function readForFitting(
  stories: readonly LabelledStory[],
  cases: readonly LabelledCase[],
  { parameters, encoder, pause }: { parameters: FittedParameters; encoder: Encoder; pause: Pause },
) {
  const groups: LabelledGroup[] = [];
  for (const story of stories) {
    await pause(`reading story ${groups.length + 1} of ${stories.length}`);
    const comparer = new Recorder({ parameters: parameters.claims, readers: [], words: 0 });
    await storyOf(story.label.story, story.articles, {
      comparer,
      parameters: parameters.summaries,
      readers: ['en'],
      words: 0,
      method: coverage,
      alwaysEncode: true,
      isModelAtHand: async () => true,
      encode: (texts, purpose) => encoder.encode(texts, { purpose }),
    });
    groups.push(groupOfStory(story, comparer.given));
  }
  const articles = [...groups, ...cases].flatMap((one) => one.articles);
  return { groups, vectorOf: await encodeSentences(encoder, articles, pause) };
}
