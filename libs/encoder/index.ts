export type { EncodeOptions, Encoder, EncoderSource } from './encoder.ts';
