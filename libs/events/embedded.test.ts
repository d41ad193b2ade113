import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { packDirection, packVector, unpackVector } from './embedded.ts';

describe('a packed vector', () => {
  it('is off by at most half a step, and loses nothing more when it is packed again', () => {
    const numbers = fc.array(fc.integer({ min: -1000, max: 1000 }), { maxLength: 400 });
    fc.assert(
      fc.property(numbers, (given) => {
        const vector = Float32Array.from(given, (value) => value / 1000);
        const read = unpackVector(packVector(vector));
        const halfStep = Math.max(...vector.map(Math.abs)) / 254;
        expect(read).toHaveLength(vector.length);
        expect(read.every((value, i) => Math.abs(value - vector[i]) <= halfStep + 1e-6)).toBe(true);
        expect(packDirection(read)).toBe(packDirection(vector));
      }),
    );
  });

  it('is read from the float32 that the first release stored', () => {
    expect([...unpackVector('AACAPwAAAL8=')]).toEqual([1, -0.5]);
  });
});
