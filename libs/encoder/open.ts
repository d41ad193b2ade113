import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { loadCompiled } from './compiled.ts';
import type { Encoder, OpenOptions } from './encoder.ts';
import { cacheFolder, MODEL, WEIGHTS } from './model.ts';
import { checkModelFolder, fetchModel, holdsModel } from './model-files.ts';
import type { EncoderSettings } from './settings.ts';
import { tokenize } from './tokenizer.ts';

/** Whether `openEncoder` can do without a download. */
export function isModelOnDisk(settings: EncoderSettings): boolean {
  return holdsModel(settings.model ?? cacheFolder());
}

/** Opens the encoder that the settings name, and downloads its model first if need be. */
export async function openEncoder(settings: EncoderSettings, options: OpenOptions = {}): Promise<Encoder> {
  const folder = settings.model ? await checkModelFolder(settings.model) : await fetchModel(options);
  const { graph, vocabulary } = await loadCompiled(folder);
  const script = import.meta.url.endsWith('.ts') ? '../../dist/libs/encoder/worker.js' : './worker.js';
  const workerData = { graph, weights: join(folder, WEIGHTS.name) };
  const threads = Array.from({ length: settings.encoder.threads ?? availableParallelism() }, () => ({
    worker: new Worker(new URL(script, import.meta.url), { workerData }),
    last: Promise.resolve<unknown>(undefined),
  }));
  let turn = 0;
  const run = (text: string) => {
    const thread = threads[turn++ % threads.length] as (typeof threads)[number];
    const result = thread.last.then(async () => {
      thread.worker.postMessage([tokenize(vocabulary, text)]);
      return (await once(thread.worker, 'message'))[0][0] as Float32Array;
    });
    thread.last = result;
    return result;
  };
  return {
    name: MODEL.name,
    dimensions: MODEL.width,
    encode: (texts) => Promise.all(texts.map(run)),
    async close() {
      for (const { worker, last } of threads) {
        await last;
        worker.postMessage(null);
        await once(worker, 'exit');
      }
    },
  };
}
