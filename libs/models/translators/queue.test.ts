import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Backend } from './backend.ts';
import { Queue, type Request } from './queue.ts';

/** A queue whose texts are named by their model's letter and a number. */
function queueOf(batchSize: number) {
  const batches: string[][] = [];
  const backend: Backend = {
    batchSize,
    concurrency: 1,
    route: async () => [],
    async translate(texts) {
      batches.push([...texts]);
      return texts.map((text) => text.toUpperCase());
    },
    close() {},
  };
  const queue = new Queue(backend);
  const add = (text: string, request: Request = {}) =>
    queue.add(text, { model: text[0]!, from: '', to: '' }, request);
  return { batches, add };
}

it('takes what is awaited, then titles by rank, then the rest, and stays with a model while it may', async () => {
  const { batches, add } = queueOf(2);
  await Promise.all([
    add('a1', { rank: 9 }),
    add('a2', { urgency: 'title', rank: 1 }),
    add('b1', { urgency: 'title', rank: 2 }),
    add('b2', { urgency: 'title', rank: 5 }),
    add('b3', { urgency: 'title', rank: 0 }),
    add('b4', { rank: 1 }),
    add('b5', { rank: 0 }),
    add('c1', { urgency: 'awaited' }),
  ]);
  expect(batches).toEqual([['c1'], ['b2', 'b1'], ['b3', 'b4'], ['a2', 'a1'], ['b5']]);
});

it('changes models seldom, though their texts come mixed', async () => {
  const { batches, add } = queueOf(16);
  await Promise.all(Array.from({ length: 640 }, (_, at) => add(`${'abcde'[at % 5]}${at}`, { rank: -at })));
  expect(batches.filter((batch, at) => batch[0]?.[0] !== batches[at - 1]?.[0]?.[0])).toHaveLength(10);
});

it('answers all who still want a text, with one translation of it, and translates no other', async () => {
  const asking = fc.record({
    text: fc.constantFrom('a1', 'a2', 'a3', 'b1', 'b2', 'c1'),
    urgency: fc.constantFrom('quote', 'title', 'awaited'),
    rank: fc.nat(3),
    isWithdrawn: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(asking), fc.integer({ min: 1, max: 3 }), async (all, batchSize) => {
      const { batches, add } = queueOf(batchSize);
      const answers = await Promise.all(
        all.map(({ text, isWithdrawn, ...request }) =>
          add(text, { ...request, signal: isWithdrawn ? AbortSignal.abort() : undefined }).catch(() => null),
        ),
      );
      const wanted = new Set(all.flatMap(({ text, isWithdrawn }) => (isWithdrawn ? [] : text)));
      expect(answers).toEqual(all.map(({ text }) => (wanted.has(text) ? text.toUpperCase() : null)));
      expect(batches.flat().sort()).toEqual([...wanted].sort());
      expect(
        batches.every(
          (batch) => batch.length <= batchSize && new Set(batch.map(([model]) => model)).size === 1,
        ),
      ).toBe(true);
    }),
  );
});
