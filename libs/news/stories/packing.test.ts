import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HASH_BITS } from './hash.ts';
import { Packer, Unpacker } from './packing.ts';
import { entryOf } from './sparse.ts';

const count = fc.oneof(fc.nat(3), fc.nat(), fc.maxSafeNat());
const entry = fc
  .tuple(fc.nat(2 ** HASH_BITS - 1), fc.oneof(fc.nat(4), fc.nat(255)))
  .map((one) => entryOf(...one));
const part = fc.oneof(
  fc.tuple(fc.constant('count'), count),
  fc.tuple(fc.constant('counts'), fc.array(count)),
  fc.tuple(fc.constant('direction'), fc.int8Array()),
  fc.tuple(
    fc.constant('terms'),
    fc.array(entry).map((entries) => Int32Array.from(entries)),
  ),
);

it('gives back any parts in their order', () => {
  fc.assert(
    fc.property(fc.array(part), fc.string({ unit: 'binary' }), (parts, rest) => {
      const read = new Unpacker(
        parts.reduce((packer, [kind, value]) => packer[kind](value), new Packer()).end(rest),
      );
      expect([parts.map(([kind]) => [kind, read[kind]()]), read.rest()]).toEqual([parts, rest]);
    }),
  );
});
