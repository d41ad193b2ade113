import { Failure } from '../../platform/errors/index.ts';

/** The translator works, but will not translate this text or this pair of languages. Asking again is no use. */
export class Untranslatable extends Failure {
  override name = 'Untranslatable';
}

export interface Passage {
  text: string;
  from: string;
  to: string;
}

/** One model's part in a translation. */
export interface Step {
  /** Its own among the backend's models. */
  model: string;
  from: string;
  to: string;
}

/** What turns texts into translations: the built-in engine, or a server. */
export interface Backend {
  /** The most texts in one call of `translate`, and the most calls at a time. */
  readonly batchSize: number;
  readonly concurrency: number;
  /** The steps to the passage's translation, once their models are at hand. Throws a `Failure` that names why not. */
  route(passage: Passage): Promise<Step[]>;
  /** For each text, its translation or why it has none. Throws a `Failure` if trying later may help. */
  translate(texts: readonly string[], step: Step): Promise<(string | Untranslatable)[]>;
  close(): void;
}
