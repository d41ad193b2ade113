import { unpackVector, type Vectors } from '../../events/index.ts';
import type { Encoder } from '../../models/encoder/index.ts';
import { encodeArticles } from '../../news/articles/index.ts';
import {
  type Evidence,
  group,
  type LabelledArticle,
  type Model,
  type Space,
  spaceOf,
} from '../../news/stories/index.ts';
import { counted } from '../../platform/display/index.ts';
import type { Pause } from '../../platform/telemetry/index.ts';
import { type Mistake, type Placed, type Scores, scoreGrouping, worstMistakes } from './scores.ts';

const BATCH_SIZE = 128;
const MISTAKES = 5;

export type Titled = Placed & { id: string; title: string };

export interface StoryReport extends Scores {
  articles: number;
  labelled: number;
  baselines: Record<string, Scores>;
  splits: Mistake<Titled>[];
  mergers: Mistake<Titled>[];
}

export async function withVectors(
  encoder: Encoder,
  articles: readonly LabelledArticle[],
  pause: Pause,
): Promise<LabelledArticle[]> {
  const encoded: LabelledArticle[] = [];
  while (encoded.length < articles.length) {
    await pause(`encoding ${counted(articles.length, 'article')}`, encoded.length / articles.length);
    const batch = articles.slice(encoded.length, encoded.length + BATCH_SIZE);
    const vectors = await encodeArticles(
      encoder,
      batch.map(({ article }) => article),
    );
    encoded.push(...batch.map((one, i) => ({ ...one, vectors: vectors[i] })));
  }
  return encoded;
}

/** Streams articles that have vectors through the clusterer, and scores its stories by their labels. */
export async function tryStories(
  articles: readonly LabelledArticle[],
  model: Model,
  { closeAfter, withBaselines, pause }: { closeAfter: number; withBaselines: boolean; pause: Pause },
): Promise<StoryReport> {
  const run = async (method: string, by: Model) =>
    placedBy(
      articles,
      await group(articles, by, { closeAfter, pause: () => pause(`grouping by ${method}`) }),
    );
  const placed = await run('crosswire', model);
  const report: StoryReport = {
    articles: articles.length,
    labelled: placed.length,
    ...scoreGrouping(placed),
    baselines: {},
    splits: worstMistakes(placed, 'label', 'story', MISTAKES),
    mergers: worstMistakes(placed, 'story', 'label', MISTAKES),
  };
  if (!withBaselines) return report;
  report.baselines['every article alone'] = scoreGrouping(placed.map((one) => ({ ...one, story: one.id })));
  for (const [name, baseline] of baselines(articles[0]?.vectors as Vectors)) {
    report.baselines[name] = scoreGrouping(await run(name, baseline));
  }
  return report;
}

/** The labelled articles, each once however often it came. */
function placedBy(articles: readonly LabelledArticle[], stories: Map<string, string>) {
  const placed = articles.flatMap(({ article: { id, lang, title, text }, label }) =>
    label === undefined
      ? []
      : { id, lang, title: title || text.slice(0, 100), label, story: stories.get(id) as string },
  );
  return [...new Map(placed.map((article) => [article.id, article])).values()];
}

/** The plain ways to cluster, by name, for vectors like the example. */
function baselines(example: Vectors): [name: string, model: Model][] {
  const mean = Array.from(unpackVector(example.lead), () => 0);
  const raw = spaceOf(example.encoder, { mean, means: {} });
  return [
    ['vector centroid, 0.5', nearestCentroid(raw, 'gist', 0.5)],
    ['vector centroid, 0.7', nearestCentroid(raw, 'gist', 0.7)],
    ['TF-IDF centroid, 0.25', nearestCentroid(undefined, 'words', 0.25)],
  ];
}

/** An article joins the nearest story if that is near enough. Stories never merge. */
function nearestCentroid(space: Space | undefined, view: keyof Evidence['views'], least: number): Model {
  return { space, judge: ({ views }) => views[view].centroid, thresholds: { join: least, merge: 1 } };
}
