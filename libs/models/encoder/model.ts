import { join } from 'node:path';
import { type ModelFile, modelsFolder } from '../downloads/index.ts';
import { NEWS_TUNING, type Tuning } from './tuning.ts';

/** Describes a model that runs in the process: a BERT with mean pooling and XLM-R's tokenizer, pinned to a revision. */
export interface Model {
  /** Its own among all models: it names the model's folder in the cache. */
  name: string;
  owner: string;
  revision: string;
  layers: number;
  heads: number;
  width: number;
  maxTokens: number;
  files: { tokenizer: ModelFile; weights: ModelFile };
  tuning?: Tuning;
}

const MINI_LM: Model = {
  name: 'paraphrase-multilingual-MiniLM-L12-v2',
  owner: 'sentence-transformers',
  revision: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  layers: 12,
  heads: 12,
  width: 384,
  maxTokens: 128,
  files: {
    tokenizer: {
      name: 'tokenizer.json',
      size: 9_081_518,
      sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
    },
    weights: {
      name: 'model.safetensors',
      size: 470_641_600,
      sha256: 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
    },
  },
};

export const DEFAULT_MODEL: Model = { ...MINI_LM, tuning: NEWS_TUNING };

/** Every model that can be downloaded. */
export const MODELS: readonly Model[] = [MINI_LM];

/** The name of its vectors, and of the parameters that were fitted on them. */
export function encoderName({ name, tuning }: Model): string {
  return tuning ? `${name}+${tuning.name}` : name;
}

/** Those that can run in the process, by name. */
export const BUILT_IN_ENCODERS = new Map(
  [DEFAULT_MODEL, MINI_LM].map((model) => [encoderName(model), model]),
);

/** Where the model's files are published. */
export function modelAddress({ owner, name, revision }: Model): string {
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/(?<!\/)\/+$/, '');
  return `${endpoint}/${owner}/${name}/resolve/${revision}`;
}

/** Holds the downloaded files, and what is compiled from them. */
export function cacheFolder(model = DEFAULT_MODEL): string {
  return join(modelsFolder(), model.name);
}
