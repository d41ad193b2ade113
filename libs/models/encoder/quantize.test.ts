import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { quantize } from './graph.ts';

const OUTPUTS = 3;
const INPUTS = 8;
const matrices = fc.float32Array({ minLength: 24, maxLength: 24, min: -4, max: 4, noNaN: true });
const ordinary = matrices.map((weights) => weights.map((weight) => (Math.abs(weight) < 1e-9 ? 0 : weight)));

describe('quantize', () => {
  it('keeps each weight within half a step', () => {
    fc.assert(
      fc.property(ordinary, (weights) => {
        const { values, scales } = quantize(weights, OUTPUTS);
        weights.forEach((weight, index) => {
          const output = Math.floor(index / INPUTS);
          const value = values[(index % INPUTS) * OUTPUTS + output]!;
          expect(Math.abs(weight / scales[output]! - value)).toBeLessThan(0.501);
        });
      }),
    );
  });

  it('lets no pair of products overflow 16 bits, as they would on a processor without VNNI', () => {
    fc.assert(
      fc.property(ordinary, (weights) => {
        const { values } = quantize(weights, OUTPUTS);
        for (let row = 0; row < values.length; row += 2 * OUTPUTS) {
          for (let at = row; at < row + OUTPUTS; at++) {
            expect(255 * Math.abs(values[at]! + values[at + OUTPUTS]!)).toBeLessThan(2 ** 15);
          }
        }
      }),
    );
  });
});
