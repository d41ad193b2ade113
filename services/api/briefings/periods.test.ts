import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toTime } from '../../../libs/events/index.ts';
import { dueAfter, lastDue } from './periods.ts';
import { briefingsSetting, type Schedule } from './settings.ts';

const HOUR = 3_600_000;
const scheduleOf = (given: object) => briefingsSetting.parse([{ to: ['desk'], ...given }])[0] as Schedule;

function dues(given: object, from: string, count: number): string[] {
  let time = Date.parse(from);
  return Array.from({ length: count }, () => {
    time = dueAfter(scheduleOf(given), time);
    return toTime(time).slice(5, 16);
  });
}

it.each([
  ['07:00', '2030-03-30T00:00Z', ['03-30T06:00', '03-31T05:00', '04-01T05:00']],
  ['02:30', '2030-03-30T00:00Z', ['03-30T01:30', '03-31T01:00', '04-01T00:30']],
  ['02:30', '2030-10-26T00:00Z', ['10-26T00:30', '10-27T00:30', '10-28T01:30']],
])('is due once a day at %s in Paris, as summer time changes after %s', (at, from, expected) => {
  expect(dues({ at: [at], timeZone: 'Europe/Paris' }, from, 3)).toEqual(expected);
});

it("takes days and hours in the schedule's zone", () => {
  const given = { at: ['18:45', '7:00'], days: ['mon', 'sun'], timeZone: 'Asia/Tokyo' };
  expect(dues(given, '2030-01-01T00:00Z', 4)).toEqual([
    '01-05T22:00',
    '01-06T09:45',
    '01-06T22:00',
    '01-07T09:45',
  ]);
});

it('names a period alike, whenever it is looked for and whatever went before', () => {
  const zones = fc.constantFrom('Europe/Paris', 'America/Santiago', 'Australia/Lord_Howe', 'Asia/Kathmandu');
  const changes = fc.constantFrom('2030-03-31', '2030-04-07', '2030-09-08', '2030-10-06', '2030-10-27');
  const minutes = fc.integer({ min: -1440, max: 1440 });
  fc.assert(
    fc.property(
      zones,
      fc.constantFrom('00:00', '01:45', '02:15', '23:30'),
      changes,
      minutes,
      (timeZone, at, day, offset) => {
        const [schedule, now] = [scheduleOf({ at: [at], timeZone }), Date.parse(day) + offset * 60_000];
        const due = lastDue(schedule, 0, now) as number;
        expect(now - due).toBeLessThan(25 * HOUR);
        expect(lastDue(schedule, now - 26 * HOUR, now)).toBe(due);
        expect(dueAfter(schedule, now)).toBe(dueAfter(schedule, due));
        expect(dueAfter(schedule, due) - due).toBeGreaterThanOrEqual(23 * HOUR);
      },
    ),
    { numRuns: 60 },
  );
});

it.each([{ at: ['24:00'] }, { at: [7] }, { timeZone: 'EST' }, { timeZone: '+02:00' }, { days: ['monday'] }])(
  'refuses %j',
  (wrong) => {
    expect(() => scheduleOf(wrong)).toThrow();
  },
);
