import { expect, it, vi } from 'vitest';
import { openEncoder } from '../models/encoder/index.ts';
import { encode } from './encoding.ts';

vi.mock('../models/encoder/index.ts');

it("does not end the shared encoder's later downloads with the signal of the call that opened it", async () => {
  vi.mocked(openEncoder).mockResolvedValue({ encode: async () => [] } as any);
  const call = new AbortController();
  await encode(['a'], 'facts', { signal: call.signal });
  call.abort();
  expect(vi.mocked(openEncoder).mock.lastCall![1]!.signal!.aborted).toBe(false);
});
