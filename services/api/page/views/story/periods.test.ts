import fc from 'fast-check';
import { expect, it } from 'vitest';
import { periodsOver } from './periods.ts';

it('covers any span with few periods, of which the first and the last hold its ends', () => {
  const length = fc.integer({ min: 0, max: 40 }).chain((bits) => fc.integer({ min: 1, max: 2 ** bits }));
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 2e12 }), length, (first, span) => {
      const { starts, indexOf } = periodsOver(first, first + span);
      expect(starts.length).toBeLessThanOrEqual(36);
      expect([indexOf(first), indexOf(first + span)]).toEqual([0, starts.length - 1]);
    }),
  );
});
