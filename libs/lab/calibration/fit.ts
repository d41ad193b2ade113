import {
  group,
  type Model,
  modelOf,
  type Scorer,
  type StoryParameters,
  spaceOf,
} from '../../news/stories/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import type { Pause } from '../../platform/telemetry/index.ts';
import { fitMeans, fitProjection, type Projection, type Sample } from '../../vectors/projection/index.ts';
import { plainModel, recording } from './models.ts';
import { fitProbes } from './probes.ts';
import { labelledOf, pairsWithin, samplesOf, smallStreams, type WithHeadline } from './samples.ts';
import { type Example, trainScorer } from './training.ts';

/** A scorer has dozens of weights. With fewer matches, or fewer mismatches, they would be noise. */
const FEWEST_OF_A_KIND = 30;
const ROUGH_ARTICLES = 3000;

type Streams = readonly (readonly WithHeadline[])[];

/** Fits the clusterer on its own runs over the streams. The same streams give the same numbers. */
export async function fitStories(streams: Streams, encoder: string, pause: Pause): Promise<StoryParameters> {
  const samples = streams.flat().flatMap(samplesOf);
  const labelled = streams.map(labelledOf);
  const probes = fitProbes(streams.flat());

  // 1. A rough model, from what a plain rule makes of the start of each stream and of the labelled articles.
  const centred = plainModel(spaceOf(encoder, fitMeans(samples)), 'centred');
  const starts = streams.map((stream) => stream.slice(0, ROUGH_ARTICLES));
  const rough = await fitProjection(samples, await findPairs(starts, centred, () => pause('finding pairs')));
  const plain = plainModel(spaceOf(encoder, rough), 'whitened');
  const scorers = await fitScorers(labelled, plain, () => pause('fitting the scorers'));
  const withScorers = (projection: Projection) =>
    modelOf({ encoder, stories: { projection, probes, ...scorers } });

  // 2. The projection, from its stories. Labels stay out: the scorers would trust what it was told too much.
  const pairs = await findPairs(streams, withScorers(rough), () => pause('finding pairs again'));
  const projection = await fitProjection(samples, pairs);

  // 3. The scorers, from the choices that it faces in streams of every density.
  const dense = streams.filter(({ length }, i) => labelled[i]?.length && length > 1.5 * labelled[i].length);
  const all = [...dense, ...labelled, ...labelled.flatMap(smallStreams)];
  return {
    projection,
    probes,
    ...(await fitScorers(all, withScorers(projection), () => pause('fitting the scorers again'))),
  };
}

async function findPairs(
  streams: Streams,
  model: Model,
  pause: () => Promise<void>,
): Promise<[Sample, Sample][]> {
  const pairs = [];
  for (const stream of streams) pairs.push(pairsWithin(stream, await group(stream, model, { pause })));
  return pairs.flat();
}

async function fitScorers(streams: Streams, model: Model, pause: () => Promise<void>) {
  const bare = streams.map((stream) => stream.map(({ article, label }) => ({ article, label })));
  return { byMeaning: await fitScorer(streams, model, pause), byWords: await fitScorer(bare, model, pause) };
}

async function fitScorer(streams: Streams, model: Model, pause: () => Promise<void>): Promise<Scorer> {
  const examples: Example[] = [];
  for (const stream of streams) await group(stream, recording(model, stream, examples), { pause });
  const matches = examples.filter(({ target }) => target >= 0.5).length;
  const mismatches = examples.length - matches;
  if (Math.min(matches, mismatches) >= FEWEST_OF_A_KIND) return trainScorer(examples);
  throw new Failure(
    `too few articles to calibrate on: they give ${matches} matches and ${mismatches} near misses, and it takes ` +
      `${FEWEST_OF_A_KIND} of each. Give a few thousand articles from the same days`,
  );
}
