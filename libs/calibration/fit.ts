import { fitMeans, fitProjection, projectorOf, type Sample } from '../align/index.ts';
import { Failure } from '../errors/index.ts';
import {
  group,
  type Model,
  modelOf,
  type Scorer,
  type Specimen,
  type StoryParameters,
  spaceBy,
  spaceOf,
} from '../stories/index.ts';
import { recording } from './examples.ts';
import { pairsWithin, samplesOf } from './pairs.ts';
import { plainModel } from './plain.ts';
import { labelledOf, smallStreams } from './streams.ts';
import { type Example, trainScorer } from './training.ts';

/** A scorer has dozens of weights. With fewer matches, or fewer mismatches, they would be noise. */
const FEWEST_OF_A_KIND = 30;

type Streams = readonly (readonly Specimen[])[];
type Pause = (step: string) => Promise<void>;

/** Fits the clusterer on its own runs over the streams. The same streams give the same numbers. */
export async function fitStories(streams: Streams, encoder: string, pause: Pause): Promise<StoryParameters> {
  // 1. The projection, without labels: the scorers must not learn on pairs that it was told to bring close.
  const samples = streams.flat().flatMap(samplesOf);
  const centred = plainModel(spaceBy(projectorOf(fitMeans(samples)), encoder), 'centred');
  const pairs: [Sample, Sample][][] = [];
  for (const stream of streams) {
    pairs.push(pairsWithin(stream, await group(stream, centred, { pause: () => pause('finding pairs') })));
  }
  const projection = await fitProjection(samples, pairs.flat());

  // 2. First scorers, from the choices that a plain rule faces among the labelled articles.
  const labelled = streams.map(labelledOf);
  const plain = plainModel(spaceOf(encoder, projection), 'whitened');
  const first = { projection, ...(await fitScorers(labelled, plain, () => pause('fitting the scorers'))) };

  // 3. The final ones, from the choices that those face, in streams of every density.
  const dense = streams.filter(({ length }, i) => labelled[i]?.length && length > 1.5 * labelled[i].length);
  const all = [...dense, ...labelled, ...labelled.flatMap(smallStreams)];
  const model = modelOf({ encoder, stories: first });
  return { projection, ...(await fitScorers(all, model, () => pause('fitting the scorers again'))) };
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
