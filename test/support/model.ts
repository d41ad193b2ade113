import { afterAll } from 'vitest';
import {
  type Encoder,
  type EncoderSettings,
  isModelOnDisk,
  openEncoder,
} from '../../libs/models/encoder/index.ts';
import { describeNeeding } from './needs.ts';

// Test files already run side by side, so each takes one thread.
const settings: EncoderSettings = { encoder: { threads: 1 } };

let shared: Promise<Encoder> | undefined;

/** The real encoder, opened once for the tests of a `describeWithModel`. Do not close it. */
export function sharedEncoder(): Promise<Encoder> {
  shared ??= openEncoder(settings);
  return shared;
}

/** A `describe` for tests that need the model. They never download it. */
export function describeWithModel(name: string, suite: () => void): void {
  describeNeeding('the model (node scripts/fetch-model.mjs)', isModelOnDisk(settings), name, () => {
    afterAll(async () => {
      const opened = shared;
      shared = undefined;
      await (await opened)?.close();
    });
    suite();
  });
}
