import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createLowerStates, recall, remember } from './lower-states.ts';

const statesOf = (ids: Int32Array) => Float32Array.from([...ids].flatMap((id) => [id, -id]));

it("gives a text its own states or none, and a headline's straight after they were kept", () => {
  const kept = createLowerStates(2);
  fc.assert(
    fc.property(fc.int32Array({ minLength: 1, maxLength: 50, min: 1, max: 3, size: 'max' }), (ids) => {
      expect([undefined, statesOf(ids)]).toContainEqual(recall(kept, ids));
      remember(kept, ids, statesOf(ids));
      expect(recall(kept, ids)).toEqual(ids.length > 40 ? undefined : statesOf(ids));
    }),
    { numRuns: 1500 },
  );
});
