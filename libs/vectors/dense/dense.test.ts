import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addScaled, dot, dotProducts, indexOfLargest, unit } from './index.ts';

it('gives in blocks the products that it gives one by one, whatever the edges', () => {
  const vector = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 7, maxLength: 7 });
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

it('refuses vectors of two widths', () => {
  expect(() => dot(Float32Array.of(1), Float32Array.of(1, 2))).toThrow('2 dimensions, where 1 are expected');
  expect(() => addScaled(Float32Array.of(1, 2), Float32Array.of(1), 1)).toThrow(RangeError);
});

it('finds the first of the largest, and none among no values', () => {
  expect([indexOfLargest([-3, -1, -2, -1]), indexOfLargest([])]).toEqual([1, -1]);
});
