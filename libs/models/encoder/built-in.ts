import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Failure, messageOf } from '../../platform/errors/index.ts';
import { loadCompiled } from './compiled.ts';
import type { Encoder } from './encoder.ts';
import { encoderName, type Model } from './model.ts';
import { WorkerPool } from './pool.ts';
import { DEFAULT_MAX_THREADS } from './settings.ts';
import { tokenize } from './tokenizer.ts';

/** The encoder that runs in this process, on the model of a folder that has been checked. */
export async function openBuiltIn(
  model: Model,
  folder: string,
  threads = Math.min(availableParallelism(), DEFAULT_MAX_THREADS),
): Promise<Encoder> {
  const { graphs, vocabulary } = await loadCompiled(model, folder).catch((error) => {
    throw new Failure(`cannot read the model: ${messageOf(error)}`, { cause: error });
  });
  const pool = await WorkerPool.open(
    { model, graphs, weightsPath: join(folder, model.files.weights.name) },
    threads,
  );
  const tops = model.tuning?.tops;
  return {
    name: encoderName(model),
    dimensions: model.width,
    isTuned: tops !== undefined,
    encode(texts, options = {}) {
      const { maxTokens } = (options.purpose && tops?.[options.purpose]) || model;
      return pool.encode(
        texts.map((text) => tokenize(vocabulary, text, maxTokens)),
        options,
      );
    },
    close: () => pool.close(),
  };
}
