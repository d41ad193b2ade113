import { Failure } from '../../platform/errors/index.ts';
import type { Backend, Step, Untranslatable } from './backend.ts';

/** From the least pressing: what a story shows below its title, a title, and what someone is waiting for. */
const URGENCIES = ['quote', 'title', 'awaited'] as const;

/** A model that is loaded keeps its turn for so many texts, unless more urgent ones wait for another. */
const TEXTS_IN_A_TURN = 64;

export interface Priority {
  urgency?: (typeof URGENCIES)[number];
  /** Among texts of one urgency, the highest goes first. */
  rank?: number;
}

export interface Request extends Priority {
  /** A text that nobody wants any more loses its place. */
  signal?: AbortSignal | undefined;
}

interface Job {
  text: string;
  step: Step;
  level: number;
  rank: number;
  askers: { signal: AbortSignal | undefined; resolve(text: string): void; reject(error: unknown): void }[];
}

const byPriority = (a: Job, b: Job) => b.level - a.level || b.rank - a.rank;
const keyOf = (text: string, { model }: Step) => `${model} ${text}`;

const WITHDRAWN = new Failure('the translation is no longer wanted');

/** The texts that wait for a backend. It gets them in batches of one model, the most pressing first. */
export class Queue {
  readonly #backend: Backend;
  readonly #waiting = new Map<string, Job>();
  readonly #underWay = new Map<string, Job>();
  #calls = 0;
  #turn = { model: '', texts: 0 };
  #starting: NodeJS.Immediate | undefined;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  add(text: string, step: Step, { urgency = 'quote', rank = 0, signal }: Request): Promise<string> {
    const key = keyOf(text, step);
    const level = URGENCIES.indexOf(urgency);
    const job = this.#underWay.get(key) ?? this.#waiting.get(key) ?? { text, step, level, rank, askers: [] };
    if (byPriority({ ...job, level, rank }, job) < 0) Object.assign(job, { level, rank });
    if (!this.#underWay.has(key)) this.#waiting.set(key, job);
    this.#startSoon();
    return new Promise((resolve, reject) => job.askers.push({ signal, resolve, reject }));
  }

  /** Not at once, so that texts which are asked for together go together. */
  #startSoon(): void {
    this.#starting ??= setImmediate(() => {
      this.#starting = undefined;
      while (this.#calls < this.#backend.concurrency && this.#waiting.size > 0)
        void this.#run(this.#nextBatch());
    });
  }

  #nextBatch(): Job[] {
    let first: Job | undefined;
    let levelOfTurn = -1;
    for (const [key, job] of this.#waiting) {
      if (job.askers.every(({ signal }) => signal?.aborted)) {
        this.#waiting.delete(key);
        for (const { reject } of job.askers) reject(WITHDRAWN);
        continue;
      }
      if (!first || byPriority(job, first) < 0) first = job;
      if (job.step.model === this.#turn.model) levelOfTurn = Math.max(levelOfTurn, job.level);
    }
    if (!first) return [];
    const { batchSize } = this.#backend;
    // Without batches there is nothing to load, and so nothing to gain by staying.
    const stays = batchSize > 1 && levelOfTurn === first.level && this.#turn.texts < TEXTS_IN_A_TURN;
    if (!stays) this.#turn = { model: first.step.model, texts: 0 };
    const batch = [...this.#waiting.values()]
      .filter(({ step }) => step.model === this.#turn.model)
      .sort(byPriority)
      .slice(0, batchSize);
    this.#turn.texts += batch.length;
    return batch;
  }

  async #run(batch: Job[]): Promise<void> {
    if (!batch[0]) return;
    this.#calls++;
    for (const job of batch) {
      this.#waiting.delete(keyOf(job.text, job.step));
      this.#underWay.set(keyOf(job.text, job.step), job);
    }
    const texts = batch.map(({ text }) => text);
    const answers: (string | Untranslatable)[] = await this.#backend
      .translate(texts, batch[0].step)
      .catch((error) => texts.map(() => error));
    batch.forEach(({ text, step, askers }, at) => {
      this.#underWay.delete(keyOf(text, step));
      const answer = answers[at];
      for (const { resolve, reject } of askers) typeof answer === 'string' ? resolve(answer) : reject(answer);
    });
    this.#calls--;
    this.#startSoon();
  }
}
