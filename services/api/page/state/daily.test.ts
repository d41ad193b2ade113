import { expect, it, onTestFinished, vi } from 'vitest';
import { lastDue } from './daily.ts';

it.each([
  ['2030-03-30T05:59:00Z', 0, '2030-03-29T06:00:00.000Z'],
  ['2030-03-30T06:00:00Z', 0, '2030-03-30T06:00:00.000Z'],
  // Summer time has begun.
  ['2030-03-31T05:30:00Z', 0, '2030-03-31T05:00:00.000Z'],
  ['2030-03-31T05:30:00Z', 1, '2030-03-30T06:00:00.000Z'],
])('at %s, seven in Paris %i days back was %s', (now, daysBack, due) => {
  vi.stubEnv('TZ', 'Europe/Paris');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(lastDue('07:00', new Date(now), daysBack).toJSON()).toBe(due);
});
