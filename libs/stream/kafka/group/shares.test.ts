import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Claim, divide } from './shares.ts';

const claim = (more: Partial<Claim> = {}): Claim => ({
  tasks: [],
  generation: 1,
  guest: false,
  wanted: [],
  drained: [],
  ...more,
});

const tasksOf = (claims: Claim[], count: number) => divide(claims, count).map(({ tasks }) => tasks);

const anyClaims = fc.array(
  fc.record({ tasks: fc.uniqueArray(fc.nat(12)), generation: fc.nat(3) }).map(claim),
  { minLength: 1, maxLength: 6 },
);

it('gives each task to one copy, evenly, whatever is claimed', () => {
  fc.assert(
    fc.property(anyClaims, fc.integer({ min: 1, max: 12 }), (claims, count) => {
      const shares = tasksOf(claims, count);
      expect(shares.flat().sort((a, b) => a - b)).toEqual([...Array(count).keys()]);
      const sizes = shares.map(({ length }) => length);
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    }),
  );
});

it('moves tasks only to a copy that joins', () => {
  fc.assert(
    fc.property(anyClaims, fc.integer({ min: 1, max: 12 }), (claims, count) => {
      const before = tasksOf(claims, count);
      const [, ...after] = tasksOf([claim(), ...before.map((tasks) => claim({ tasks }))], count);
      for (const [index, tasks] of after.entries())
        expect(before[index]).toEqual(expect.arrayContaining(tasks));
    }),
  );
});

it('leaves a task with its new owner when a paused copy comes back', () => {
  const [paused, owner] = [claim({ tasks: [0], generation: 1 }), claim({ tasks: [0], generation: 2 })];
  expect(tasksOf([paused, owner], 1)).toEqual([[], [0]]);
});

it('gives a guest tasks only while there are none but guests', () => {
  expect(tasksOf([claim({ guest: true })], 2)).toEqual([[0, 1]]);
  expect(tasksOf([claim({ guest: true, tasks: [0, 1] }), claim()], 2)).toEqual([[], [0, 1]]);
});

it('ends a drain when every task has been through it, with the copy that keeps the task', () => {
  const drains = (...claims: Claim[]) =>
    divide([claim({ guest: true, wanted: ['d'] }), ...claims], 2)[0]!.drains;
  const through = (...tasks: number[]) => claim({ tasks, drained: ['d'] });
  expect(drains(through(0), claim({ tasks: [1] }))).toEqual(['d']);
  expect(drains(through(0))).toEqual(['d']);
  expect(drains(through(0), through(1))).toEqual([]);
});
