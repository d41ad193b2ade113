import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BufferedStore, MemoryStore, memoryState, openState, sortable } from './index.ts';
import { compareKeys } from './sorted-map.ts';

const key = fc.string({ unit: fc.constantFrom('a', 'b', '/', 'é', '～', '😀'), maxLength: 3 });
const byUtf8 = (a: string, b: string) => Buffer.compare(Buffer.from(a), Buffer.from(b));

it('orders keys by their UTF-8', () => {
  fc.assert(
    fc.property(key, key, (a, b) => {
      expect(Math.sign(compareKeys(a, b))).toBe(byUtf8(a, b));
    }),
  );
});

it('reads through uncommitted writes as a plain map would', () => {
  const step = fc.oneof(
    { weight: 4, arbitrary: fc.record({ set: key, value: fc.integer() }) },
    { weight: 3, arbitrary: fc.record({ remove: key }) },
    fc.record({ commit: fc.constant(true) }),
    fc.record({
      prefix: key.map((text) => [...text].slice(0, 1).join('')),
      before: fc.option(key, { nil: undefined }),
      limit: fc.nat(6),
    }),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 120, size: 'max' }), (steps) => {
      const committed = new MemoryStore();
      const buffer = new BufferedStore(committed);
      const table = openState(buffer).table<number>('numbers');
      const model = new Map<string, number>();
      for (const next of steps) {
        if ('set' in next) {
          table.set(next.set, next.value);
          model.set(next.set, next.value);
        } else if ('remove' in next) {
          table.delete(next.remove);
          model.delete(next.remove);
        } else if ('commit' in next) {
          for (const change of buffer.take()) committed.set(...change);
        } else {
          const expected = [...model]
            .filter(([k]) => k.startsWith(next.prefix))
            .filter(([k]) => next.before === undefined || byUtf8(k, next.before) < 0)
            .sort(([a], [b]) => byUtf8(a, b));
          expect([...table.entries(next)]).toEqual(expected.slice(0, next.limit));
          expect(table.get(next.prefix)).toBe(model.get(next.prefix));
        }
      }
    }),
  );
});

it('lists a table of many pages while its entries are deleted, and no other table', () => {
  const state = memoryState();
  const table = state.table<number>('a');
  state.table('ab').set('x', -1);
  const numbers = Array.from({ length: 1000 }, (_, i) => i);
  for (const n of numbers.toReversed()) table.set(sortable(n), n);
  const seen = [];
  for (const [name, n] of table.entries()) {
    table.delete(name);
    seen.push(n);
  }
  expect(seen).toEqual(numbers);
  expect([...table.entries()]).toEqual([]);
});
