import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { moment } from '../../../queries.ts';
import { dayOf, edgeOf, isMoment } from './days.ts';

afterEach(() => void vi.unstubAllEnvs());

it('writes a day so that it reads the same in any zone, and the API takes it', () => {
  const zone = fc.constantFrom('UTC', 'Asia/Kathmandu', 'America/St_Johns', 'Asia/Tokyo');
  const date = fc.date({ min: new Date('1990-01-01'), max: new Date('2100-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(zone, zone, date, (sender, receiver, time) => {
      const day = time.toJSON().slice(0, 10);
      vi.stubEnv('TZ', sender);
      const [written, start] = [edgeOf(day, 'since'), new Date(`${day}T00:00`).getTime()];
      vi.stubEnv('TZ', receiver);
      const read = dayOf(written, 'since');
      expect([read.day, read.zone === undefined]).toEqual([day, sender === receiver]);
      expect(moment().parse(written)).toBe(start);
    }),
  );
});

it.each(['20245-03-05', '2024-02-30', '2024-13-01', '2024-03-05T25:00:00Z', 'today'])(
  'knows %s for no date',
  (text) => {
    expect(isMoment(text)).toBeFalsy();
  },
);
