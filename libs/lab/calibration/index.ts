import type { Encoder } from '../../models/encoder/index.ts';
import { leadOf } from '../../news/articles/index.ts';
import { fitClaims } from '../../news/claims/index.ts';
import {
  type Parameters,
  requireEncoder,
  shippedParameters,
  subjectsOf,
} from '../../news/parameters/index.ts';
import { type LabelledArticle, modelOf } from '../../news/stories/index.ts';
import { byWordsAlone } from '../../news/summaries/index.ts';
import type { Log, Pause } from '../../platform/telemetry/index.ts';
import { groupOfCase, type LabelledCase, readForFitting, remembering } from '../claim-trials/index.ts';
import type { LabelledStory } from '../newsroom/index.ts';
import { withVectors } from '../story-trials/index.ts';
import { fitStories } from './fit.ts';
import { labelByModel } from './models.ts';
import type { WithHeadline } from './samples.ts';
import { fitOnLabels, fitOnShipped, type SubjectMaterial } from './subject-sources.ts';
import { fitSummaries } from './summaries.ts';

interface Material {
  /** For the clusterer: articles in the order that they came. */
  streams: readonly LabelledArticle[][];
  /** The field that their labels came from, for a message. */
  label: string;
  /** For the matcher of claims. */
  cases: readonly LabelledCase[];
  /** For all that judges lines. */
  lines: readonly LabelledStory[];
  /** Further ones, for the judge of titles alone. */
  titles?: readonly LabelledStory[];
  subjects?: SubjectMaterial | undefined;
}

interface Surroundings {
  encoder: Encoder;
  /** The encoder of the shipped parameters, which labels streams that have no labels. */
  openBuiltIn(): Promise<Encoder>;
  log: Log;
  pause: Pause;
}

/** Fits anew each section that there is material for, and tells how many articles had a label, or were given one. */
export async function fitParameters(
  earlier: Parameters,
  { streams: read, label, cases, lines, titles, subjects }: Material,
  surroundings: Surroundings,
) {
  const { log, pause } = surroundings;
  const encoder = lines.length > 0 ? remembering(surroundings.encoder) : surroundings.encoder;
  const parameters: Parameters = { ...earlier, encoder: encoder.name };
  const streams = await encodeAll(encoder, read, pause);
  const countLabelled = () => streams.flat().filter((one) => one.label !== undefined).length;
  if (subjects) parameters.subjects = await fitOnLabels(subjects, subjectsOf(earlier), { encoder, pause });
  if (streams.length > 0) {
    if (countLabelled() === 0) {
      log.info(`no article has a "${label}", so the built-in model's confident joins stand in`);
      const taught = await borrowLabels(streams, surroundings);
      if (subjectsOf(parameters).byMeaning.encoder !== encoder.name)
        parameters.subjects = await fitOnShipped(streams.flat(), taught.flat(), { encoder, pause });
    }
    const prepared: WithHeadline[][] = [];
    for (const stream of streams) prepared.push(await withHeadlines(stream, surroundings));
    parameters.stories = await fitStories(prepared, encoder.name, pause);
  } else requireEncoder(earlier, encoder.name);
  if (lines.length > 0) parameters.summaries = await fitSummaries(lines, encoder, pause, titles);
  else if (encoder.name !== earlier.encoder) parameters.summaries = byWordsAlone(earlier.summaries);
  if (cases.length + lines.length > 0) {
    const { groups, vectorOf } = await readForFitting(lines, cases, { parameters, encoder, pause });
    parameters.claims = fitClaims([...groups, ...cases.map(groupOfCase)], vectorOf);
  } else if (encoder.name !== earlier.encoder) {
    log.warn(
      'the matcher of claims was fitted for another encoder: --lines or --claims fits it for this one',
    );
  }
  if (subjectsOf(parameters).byMeaning.encoder !== encoder.name)
    log.warn(
      'subjects will go by words alone: --subjects, or 1,000 unlabelled articles, fit them for this encoder',
    );
  return { parameters, labelled: countLabelled() };
}

async function encodeAll(encoder: Encoder, streams: readonly LabelledArticle[][], pause: Pause) {
  const encoded: LabelledArticle[][] = [];
  for (const stream of streams) encoded.push(await withVectors(encoder, stream, pause));
  return encoded;
}

async function withHeadlines(
  stream: readonly LabelledArticle[],
  { encoder, pause }: Surroundings,
): Promise<WithHeadline[]> {
  // A tuned encoder has learned already that a title and its lead are of one story.
  if (encoder.isTuned) return [...stream];
  const longer = stream.filter(({ article }) => article.title && leadOf(article) !== article.title);
  const bare = longer.map(({ article }) => ({ article: { ...article, text: '' } }));
  const encoded = await withVectors(encoder, bare, pause);
  const headlines = new Map(longer.map((one, i) => [one, encoded[i]?.vectors]));
  return stream.map((one) => ({ ...one, headline: headlines.get(one) }));
}

/** Labels the articles, in place, by what the built-in encoder and the shipped parameters make of them. Gives them with its vectors. */
async function borrowLabels(
  streams: readonly LabelledArticle[][],
  { encoder, openBuiltIn, pause }: Surroundings,
) {
  const shipped = shippedParameters();
  const taught =
    encoder.name === shipped.encoder ? streams : await encodeAll(await openBuiltIn(), streams, pause);
  for (const [index, stream] of taught.entries()) {
    const labels = await labelByModel(stream, modelOf(shipped), () => pause('labelling'));
    for (const one of streams[index] ?? []) one.label = labels.get(one.article.id);
  }
  return taught;
}
