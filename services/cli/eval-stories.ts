import type { Vectors } from '../../libs/events/index.ts';
import { baselines, scoreGrouping, worstMergers, worstSplits } from '../../libs/lab/story-trials/index.ts';
import { group, type LabelledArticle, type Model, modelOf } from '../../libs/news/stories/index.ts';
import { loadParameters } from '../monitor/index.ts';
import { pausing } from './pausing.ts';
import { renderStoryScores, type StoryReport } from './render/story-scores.ts';
import type { Session } from './session.ts';
import { readSpecimens, withVectors } from './specimens.ts';

const MISTAKES = 5;

export interface EvalStoriesOptions {
  label: string;
  baselines: boolean;
}

export async function evaluateStories(session: Session, file: string, options: EvalStoriesOptions) {
  const parameters = loadParameters(session.settings);
  let specimens = await readSpecimens(session, file, options.label);
  if (!specimens.some(({ label }) => label !== undefined)) {
    if (specimens.length > 0) session.problem(`${file}: no article has a "${options.label}" to be scored by`);
    return;
  }
  specimens = await withVectors(session, await session.openFittedEncoder(), specimens);

  const run = async (method: string, model: Model) => {
    const pause = () => pausing(session)(`grouping by ${method}`);
    return placedBy(specimens, await group(specimens, model, { ...session.settings.stories, pause }));
  };
  const placed = await run('crosswire', modelOf(parameters));
  const report: StoryReport = {
    file,
    articles: specimens.length,
    labelled: placed.length,
    ...scoreGrouping(placed),
    baselines: {},
    splits: worstSplits(placed, MISTAKES),
    mergers: worstMergers(placed, MISTAKES),
  };
  if (options.baselines) {
    report.baselines['every article alone'] = scoreGrouping(placed.map((one) => ({ ...one, story: one.id })));
    for (const [name, model] of baselines(specimens[0]?.vectors as Vectors)) {
      report.baselines[name] = scoreGrouping(await run(name, model));
    }
  }
  await session.print(report, () => renderStoryScores(report));
}

/** The labelled articles, each once however often it came. */
function placedBy(specimens: readonly LabelledArticle[], stories: Map<string, string>) {
  const placed = specimens.flatMap(({ article: { id, lang, title, text }, label }) =>
    label === undefined
      ? []
      : { id, lang, title: title || text.slice(0, 100), label, story: stories.get(id) as string },
  );
  return [...new Map(placed.map((article) => [article.id, article])).values()];
}
