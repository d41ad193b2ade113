import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { packDirection, packVector, unpackDirection, unpackVector } from './vector.ts';

describe('a packed vector', () => {
  it('is off by half a step at most, however large a few of its numbers are', () => {
    const number = fc.oneof(
      { arbitrary: fc.integer({ min: -100, max: 100 }), weight: 100 },
      { arbitrary: fc.integer({ min: -9000, max: 9000 }), weight: 1 },
    );
    fc.assert(
      fc.property(fc.array(number, { maxLength: 400, size: 'max' }), (given) => {
        const vector = Float32Array.from(given, (value) => value / 1000);
        const read = unpackVector(packVector(vector));
        const halfStep = Math.hypot(...vector) / Math.sqrt(vector.length) / 16;
        expect(read).toHaveLength(vector.length);
        // The size of a step is rounded too.
        expect(
          read.every((value, i) => Math.abs(value - vector[i]) <= halfStep + Math.abs(value) / 1000),
        ).toBe(true);
        expect(Math.hypot(...unpackDirection(packDirection(vector)))).toBeCloseTo(
          Number(given.some(Boolean)),
        );
      }),
    );
  });

  it('takes a letter a dimension, and begins with the direction that it gives again', () => {
    const vector = Float32Array.from({ length: 384 }, (_, n) => Math.sin(n * n));
    const direction = packDirection(unpackVector(packVector(vector)));
    expect([direction.length, packVector(vector).startsWith(direction)]).toEqual([384, true]);
  });

  it('is read from the float32 that the first release stored', () => {
    expect([...unpackVector('AACAPwAAAL8=')]).toEqual([1, -0.5]);
  });
});
