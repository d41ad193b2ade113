export { openBareProducts } from './bare-products.ts';
export type { Encoder, EncoderSource } from './encoder.ts';
export { vectorsOfHeadlines } from './headlines.ts';
export { BUILT_IN_ENCODERS, cacheFolder, MODELS, type Model } from './model.ts';
export { fetchModel, holdsModel } from './model-files.ts';
export { isModelOnDisk, openEncoder } from './open.ts';
export { defaultEncoderSettings, type EncoderSettings, encoderSettings } from './settings.ts';
export type { Purpose } from './tuning.ts';
