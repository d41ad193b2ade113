import fc from 'fast-check';
import { expect, it } from 'vitest';
import { AFTER_ALL_KEYS, packKey, unpackKey } from './keys.ts';

const key = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 8 }),
  fc.string({ unit: fc.constantFrom(...'\u0001-./09:A`ayz{é\u{10ffff}'), maxLength: 5 }),
);

it('gives a key back, and keeps the order of any two', () => {
  fc.assert(
    fc.property(key, key, key, (shared, a, b) => {
      const [one, other] = [shared + a, shared + b];
      expect(unpackKey(packKey(one))).toBe(one);
      expect(packKey(one).compare(packKey(other))).toBe(Buffer.from(one).compare(Buffer.from(other)));
      expect(packKey(one).compare(AFTER_ALL_KEYS)).toBe(-1);
    }),
    { numRuns: 500 },
  );
});

it('takes two bytes for three characters of an id', () => {
  expect(packKey('fff7d3a5de9613a4/members/95b190d251')).toHaveLength(24);
});
