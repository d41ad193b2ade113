import type { Encoder } from '../../models/encoder/index.ts';
import { shippedParameters, subjectsOf } from '../../news/parameters/index.ts';
import type { LabelledArticle } from '../../news/stories/index.ts';
import { aboutOf, Names, type SubjectParameters, SubjectReader } from '../../news/subjects/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import type { Pause } from '../../platform/telemetry/index.ts';
import { withVectors } from '../story-trials/index.ts';
import { readingOf, type SubjectLabel } from '../subject-trials/index.ts';
import { fitLexicon } from './lexicon.ts';
import { fitSubjects } from './subjects.ts';

/** With fewer articles than these, what was fitted before is better than what they would give. */
const FEWEST = { labelled: 100, borrowed: 1000, forWords: 5000, forLexicon: 20_000 };

export interface SubjectMaterial {
  /** Those without a label serve the lexicon. */
  articles: readonly LabelledArticle[];
  labels: ReadonlyMap<string, SubjectLabel>;
}

interface Surroundings {
  encoder: Encoder;
  pause: Pause;
}

export async function fitOnLabels(
  { articles, labels }: SubjectMaterial,
  earlier: SubjectParameters,
  { encoder, pause }: Surroundings,
): Promise<SubjectParameters> {
  if (labels.size < FEWEST.labelled)
    throw new Failure(`subjects need ${FEWEST.labelled} labelled articles, and there are ${labels.size}`);
  const labelled = await withVectors(
    encoder,
    articles.filter(({ article }) => labels.has(article.id)),
    pause,
  );
  const lexicon =
    articles.length < FEWEST.forLexicon
      ? earlier.lexicon
      : fitLexicon(articles.map(({ article }) => article));
  return fitSubjects(
    labelled.map((one) => ({ ...one, subject: labels.get(one.article.id) as SubjectLabel })),
    { encoder: encoder.name, lexicon, kept: labels.size < FEWEST.forWords ? earlier : undefined, pause },
  );
}

/**
 * Fits another encoder's vectors to what the shipped parameters make of the same articles, which `taught` has with the
 * built-in encoder's. Undefined if they are too few.
 */
export async function fitOnShipped(
  articles: readonly LabelledArticle[],
  taught: readonly LabelledArticle[],
  { encoder, pause }: Surroundings,
): Promise<SubjectParameters | undefined> {
  if (articles.length < FEWEST.borrowed) return undefined;
  const kept = subjectsOf(shippedParameters());
  const [reader, names] = [new SubjectReader(kept), new Names()];
  const labelled = articles.flatMap((one, at) => {
    const { topic, routine, countries } = aboutOf([readingOf(taught[at] ?? one, reader, names)], names, 'en');
    return topic ? { ...one, subject: { id: one.article.id, topic, routine, countries } } : [];
  });
  return fitSubjects(labelled, { encoder: encoder.name, lexicon: kept.lexicon, kept, pause });
}
