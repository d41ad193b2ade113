import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Chains, ROW } from './chains.ts';

const KEYS = [0, 1, 2, 3, 4, 5];
const row = fc.uniqueArray(fc.constantFrom(...KEYS), { maxLength: 3 });
const step = fc.oneof({ arbitrary: fc.tuple(row, row), weight: 2 }, fc.constant('drop' as const));

function blockOf(rows: number[][]): Int32Array {
  const block = new Int32Array(rows.length * ROW.length).fill(-1);
  rows.forEach((keys, at) => {
    block.set(keys, at * ROW.length + ROW.kept);
  });
  return block;
}

it('finds the latest rows of each key as blocks come and go, also where their numbers go round', () => {
  const first = fc.constantFrom(0, 2 ** 26 - 4, 2 ** 27 - 4);
  fc.assert(
    fc.property(fc.array(step, { minLength: 5, maxLength: 30 }), first, (steps, first) => {
      const chains = new Chains(2, first);
      const rows: number[][] = [];
      for (const step of steps) {
        if (step !== 'drop') {
          chains.append(blockOf(step));
          rows.push(...step);
        } else if (rows.length > 0) chains.dropOldest(blockOf(rows.splice(0, 2)));
        const found: number[][] = KEYS.map(() => []);
        chains.walk(KEYS, 3, (row, key) => found[key].push(row));
        const latest = (key: number) => rows.flatMap((keys, at) => (keys.includes(key) ? at : []));
        expect(found).toEqual(KEYS.map((key) => latest(key).reverse().slice(0, 3)));
      }
    }),
    { numRuns: 30 },
  );
});

it('counts the bits that differ, up to all of them', () => {
  const chains = new Chains(1);
  chains.append(blockOf([[]]));
  const bits = (each: number) => new Int32Array(ROW.kept).fill(each);
  expect([-1, 0, 7].map((each) => chains.distance(0, bits(each)))).toEqual([0, 256, 232]);
});
