import { unpackVector } from '../../events/index.ts';
import { type Parameters, subjectsOf } from '../../news/parameters/index.ts';
import { group, type LabelledArticle, modelOf } from '../../news/stories/index.ts';
import { aboutOf, type Names, type Reading, SubjectReader } from '../../news/subjects/index.ts';
import { groupsOf } from '../../platform/collections/index.ts';
import type { Pause } from '../../platform/telemetry/index.ts';
import type { SubjectLabel } from './labels.ts';
import { scoreSubjects } from './scores.ts';

interface TrialOptions {
  parameters: Parameters;
  names: Names;
  /** Whether subjects may use the vectors, as the clusterer always does. */
  byMeaning: boolean;
  closeAfter: number;
  pause: Pause;
}

export function readingOf(
  { article, vectors }: LabelledArticle,
  reader: SubjectReader,
  names: Names,
): Reading {
  return reader.read(
    article,
    names,
    vectors && { encoder: vectors.encoder, vector: unpackVector(vectors.lead) },
  );
}

/** Streams articles that have vectors through the clusterer, and scores what its stories are about. */
export async function trySubjects(
  articles: readonly LabelledArticle[],
  labels: ReadonlyMap<string, SubjectLabel>,
  { parameters, names, byMeaning, closeAfter, pause }: TrialOptions,
) {
  const placed = await group(articles, modelOf(parameters), { closeAfter, pause: () => pause('grouping') });
  const byId = new Map(articles.map((each) => [each.article.id, each]));
  const stories = groupsOf(byId.values(), ({ article }) => placed.get(article.id));
  const reader = new SubjectReader(subjectsOf(parameters));
  const told = stories.flatMap((members) => {
    const own = members.flatMap(({ article }) => labels.get(article.id) ?? []);
    if (own.length === 0) return [];
    const readings = members.map((one) =>
      readingOf(byMeaning ? one : { article: one.article }, reader, names),
    );
    return { about: aboutOf(readings, names, 'en'), labels: own };
  });
  return scoreSubjects(
    told,
    articles.map(({ article }) => article),
    names,
  );
}
