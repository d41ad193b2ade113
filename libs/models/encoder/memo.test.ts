import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import type { Encoder } from './encoder.ts';
import { memoized } from './memo.ts';

function setUp(capacity?: number) {
  const encode = vi.fn<Encoder['encode']>(async (texts) =>
    texts.map((text) => Float32Array.of(Number(text))),
  );
  const encoder = memoized({ name: 'numbers', dimensions: 1, encode, close: async () => {} }, capacity);
  return { encoder, encode, encoded: () => encode.mock.calls.flatMap(([texts]) => texts) };
}

describe('memoized', () => {
  it('encodes a text once, within a call, among calls under way, and later', async () => {
    const { encoder, encoded } = setUp();
    await Promise.all([encoder.encode(['1', '2', '1']), encoder.encode(['2', '3'], { background: true })]);
    await encoder.encode(['3', '1']);
    expect(encoded()).toEqual(['1', '2', '3']);
  });

  it('forgets the text that was used least recently', async () => {
    const { encoder, encoded } = setUp(2);
    for (const text of '121312') await encoder.encode([text]);
    expect(encoded()).toEqual(['1', '2', '3', '2']);
  });

  it('does not make an urgent caller wait for the background', async () => {
    const { encoder, encode } = setUp();
    encode.mockReturnValueOnce(new Promise(() => {}));
    void encoder.encode(['1'], { background: true });
    expect(await encoder.encode(['1'])).toEqual([Float32Array.of(1)]);
  });

  it('remembers no failure', async () => {
    const { encoder, encode } = setUp();
    encode.mockRejectedValueOnce(new Error('down'));
    await expect(encoder.encode(['1', '2'])).rejects.toThrow('down');
    expect(await encoder.encode(['2'])).toEqual([Float32Array.of(2)]);
  });

  it('gives each text its own vector, whatever the capacity and whatever callers do to theirs', async () => {
    const calls = fc.array(fc.tuple(fc.array(fc.nat(9)), fc.boolean()));
    await fc.assert(
      fc.asyncProperty(calls, fc.nat(5), async (all, capacity) => {
        const { encoder } = setUp(capacity);
        const checks = all.map(async ([numbers, background]) => {
          const vectors = await encoder.encode(numbers.map(String), { background });
          expect(vectors.map(([value]) => value)).toEqual(numbers);
          for (const vector of vectors) vector.fill(-1);
        });
        await Promise.all(checks);
      }),
    );
  });
});
