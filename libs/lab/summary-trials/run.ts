import type { Encoder } from '../../models/encoder/index.ts';
import { shippedParameters } from '../../news/parameters/index.ts';
import {
  Appraisal,
  coverage,
  type Sentence,
  type SummaryMethod,
  type SummaryParameters,
  type SummaryRequest,
} from '../../news/summaries/index.ts';
import type { Log, Pause } from '../../platform/telemetry/index.ts';
import { createMethod, type MethodSettings, needsEncoder } from '../thesis/index.ts';
import { openWordVectors } from '../word-vectors/index.ts';
import type { Corpus, Setup, Task } from './corpus.ts';
import type { Plan } from './plan.ts';
import type { References, Trial } from './results.ts';

type Encode = (texts: string[]) => Promise<Float32Array[]>;

export interface Experiment {
  corpus: Corpus;
  references: References;
  tasks: readonly Task[];
  setups: readonly Setup[];
  methods: ReadonlyMap<string, SummaryMethod>;
  words: number;
  /** Absent when no method needs the model. */
  encode?: Encode;
  /** Absent unless they were fitted for the encoder. */
  parameters?: SummaryParameters;
}

interface Surroundings {
  settings: MethodSettings;
  openEncoder(): Promise<Encoder>;
  log: Log;
  pause: Pause;
}

/** Runs the plan on those tasks that have an article. The encoder is opened only if a method needs it. */
export async function tryMethods(
  plan: Plan,
  { corpus, references, tasks: wanted }: Pick<Experiment, 'corpus' | 'references' | 'tasks'>,
  { settings, openEncoder, log, pause }: Surroundings,
): Promise<Trial[]> {
  const { setups, words } = plan;
  const tasks = wanted.filter((task) => corpus.has(task));
  if (tasks.length < wanted.length) {
    log.warn(
      `${wanted.length - tasks.length} of ${wanted.length} summaries to make have no article in their language`,
    );
  }

  const isMultilingual = setups.some(({ foreign }) => foreign > 0);
  const needsModel = [...plan.methods.values()].some(
    (one) => needsEncoder(one) || (one.method === 'coverage' && isMultilingual),
  );
  const encoder = needsModel ? await openEncoder() : undefined;
  const wordVectors = openWordVectors(
    settings,
    () => encoder,
    (message) => log.warn(message),
  );
  const methods = new Map(
    [...plan.methods].map(([name, one]) => [name, createMethod(one, wordVectors) ?? coverage]),
  );

  const trials: Trial[] = [];
  const encode = encoder && ((texts: string[]) => encoder.encode(texts, { purpose: 'facts' }));
  const shipped = shippedParameters();
  const parameters = encoder?.name === shipped.encoder ? shipped.summaries : undefined;
  for await (const trial of runTrials({
    corpus,
    references,
    tasks,
    setups,
    methods,
    words,
    encode,
    parameters,
  })) {
    trials.push(trial);
    await pause(`summary ${trials.length} of ${tasks.length * setups.length * methods.size}`);
  }
  return trials;
}

/** Summarizes each task by each method under each set-up, and scores the result. */
export async function* runTrials(experiment: Experiment): AsyncGenerator<Trial> {
  const { corpus, references, tasks, setups, methods, words, encode, parameters } = experiment;
  let story: string | undefined;
  const known = new Map<string, Float32Array>();
  for (const task of tasks) {
    if (task.story !== story) known.clear();
    story = task.story;
    for (const setup of setups) {
      const sentences = await corpus.sentences(task, setup);
      const request: SummaryRequest = { sentences, lang: task.lang, words };
      if (encode) request.vectors = (wanted) => vectorsOf(wanted, known, encode);
      // One language is summarized as it is without the model.
      if (request.vectors && setup.foreign > 0) {
        await request.vectors(sentences);
        request.knownVector = ({ text }) => known.get(text);
        request.appraisal = new Appraisal({ ...request, parameters });
      }
      for (const [method, summarize] of methods) {
        const summary = (await summarize(request)).map(({ text }) => text).join('\n');
        yield { ...task, method, setup: setup.name, scores: references.score(task, summary) };
      }
    }
  }
}

async function vectorsOf(sentences: readonly Sentence[], known: Map<string, Float32Array>, encode: Encode) {
  const missing = [...new Set(sentences.map(({ text }) => text))].filter((text) => !known.has(text));
  const vectors = await encode(missing);
  for (const [at, text] of missing.entries()) known.set(text, vectors[at] as Float32Array);
  return sentences.map(({ text }) => known.get(text) as Float32Array);
}
