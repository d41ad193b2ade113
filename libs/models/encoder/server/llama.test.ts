import { expect, it, vi } from 'vitest';
import { describeWithLlama, startLlama } from '../../../../test/support/llama.ts';
import { TINY_WIDTH } from '../../../../test/support/tiny-model.ts';
import { openServer } from '../fixtures/open-server.ts';

const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, index) => sum + value * b[index]!, 0);

describeWithLlama('a llama.cpp server', () => {
  it('gives each text of many batches the vector that it gets alone', async () => {
    const { url } = await startLlama();
    const [batched, single] = await Promise.all([openServer({ url }), openServer({ url, batchSize: 1 })]);
    expect(batched).toMatchObject({ name: 'tiny', dimensions: TINY_WIDTH });
    const texts = Array.from(
      { length: 70 },
      (_, index) => `${'abcdefg'[index % 7]} ${Math.floor(index / 7)}`,
    );
    const [vectors, expected] = await Promise.all([batched.encode(texts), single.encode(texts)]);
    vectors.forEach((vector, index) => {
      expect(dot(vector, expected[index]!)).toBeCloseTo(1, 3);
      expect(dot(vector, expected.at(index - 1)!)).toBeLessThan(0.99);
    });
  });

  it('encodes texts that are empty, ill-formed or longer than its context', async () => {
    const encoder = await openServer({ url: `${(await startLlama()).url}/v1` });
    const vectors = await encoder.encode(['', 'half \ud83d', 'storm '.repeat(5000), 'storm', '新闻']);
    expect(vectors.map((vector) => dot(vector, vector).toFixed(4))).toEqual(Array(5).fill('1.0000'));
    expect(dot(vectors[2]!, vectors[3]!)).toBeGreaterThan(0.8);
  });

  it('needs the right key', async () => {
    const { url } = await startLlama(['--embeddings', '--pooling', 'mean', '--api-key', 'right']);
    await expect(openServer({ url, key: 'wrong' })).rejects.toThrow(/answered 401.*encoder\.server\.key/);
    expect((await openServer({ url, key: 'right' })).dimensions).toBe(TINY_WIDTH);
  });

  it("passes on the server's advice when it was started without embeddings", async () => {
    await expect(openServer({ url: (await startLlama([])).url })).rejects.toThrow('--embeddings');
  });

  it('waits out a restart', async () => {
    const server = await startLlama();
    const onRetry = vi.fn();
    const encoder = await openServer({ url: server.url }, { onRetry });
    await server.stop();
    const vectors = encoder.encode(['storm']);
    await vi.waitUntil(() => onRetry.mock.calls.length > 0, 60_000);
    await server.start();
    expect(await vectors).toHaveLength(1);
  });
});
