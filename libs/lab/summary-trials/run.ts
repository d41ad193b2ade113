import { setImmediate } from 'node:timers/promises';
import type { Sentence, SummaryMethod, SummaryRequest } from '../../news/summaries/index.ts';
import type { Corpus, Task } from './corpus.ts';
import type { References } from './references.ts';
import type { Trial } from './results.ts';
import type { Setup } from './setups.ts';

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
}

/** Summarizes each task by each method under each set-up, and scores the result. */
export async function* runTrials(experiment: Experiment): AsyncGenerator<Trial> {
  const { corpus, references, tasks, setups, methods, words, encode } = experiment;
  let story: string | undefined;
  const known = new Map<string, Float32Array>();
  for (const task of tasks) {
    if (task.story !== story) known.clear();
    story = task.story;
    for (const setup of setups) {
      const sentences = await corpus.sentences(task, setup);
      const request: SummaryRequest = { sentences, lang: task.lang, words };
      if (encode) request.vectors = (wanted) => vectorsOf(wanted, known, encode);
      // As in `summarize` and the monitor, only a story in several languages is encoded unasked.
      if (request.vectors && setup.foreign > 0) {
        await request.vectors(sentences);
        request.knownVector = ({ text }) => known.get(text);
      }
      for (const [method, summarize] of methods) {
        const summary = (await summarize(request)).map(({ text }) => text).join('\n');
        yield { ...task, method, setup: setup.name, scores: references.score(task, summary) };
      }
      // A method may never wait, and Ctrl-C needs a turn.
      await setImmediate();
    }
  }
}

async function vectorsOf(sentences: readonly Sentence[], known: Map<string, Float32Array>, encode: Encode) {
  const missing = [...new Set(sentences.map(({ text }) => text))].filter((text) => !known.has(text));
  const vectors = await encode(missing);
  for (const [at, text] of missing.entries()) known.set(text, vectors[at] as Float32Array);
  return sentences.map(({ text }) => known.get(text) as Float32Array);
}
