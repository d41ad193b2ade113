import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dot, dotProducts, unit } from './index.ts';

it('gives in blocks the products that it gives one by one, whatever the edges', () => {
  const vector = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 3, maxLength: 3 });
  const vectors = fc.array(vector.map((values) => Float32Array.from(values)));
  fc.assert(
    fc.property(vectors, vectors, (left, right) => {
      expect(dotProducts(left, right)).toEqual(left.map((a) => Float32Array.from(right, (b) => dot(a, b))));
    }),
  );
});

it('scales to length 1, and leaves zero as it is', () => {
  expect(unit(Float32Array.of(3, 4))).toEqual(Float32Array.of(0.6, 0.8));
  expect(unit(Float32Array.of(0, 0))).toEqual(Float32Array.of(0, 0));
});
