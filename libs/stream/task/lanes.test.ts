import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Lane, Lanes } from './lanes.ts';

const request = fc.record({ due: fc.nat(50), lane: fc.constantFrom('a', 'b', 'c'), takes: fc.nat(9) });

it('starts every request once, never early, and paced within its lane', () => {
  const limits = { concurrency: fc.integer({ min: 1, max: 3 }), gap: fc.nat(5) };
  fc.assert(
    fc.property(fc.array(request, { maxLength: 30 }), fc.record(limits), (requests, { concurrency, gap }) => {
      const lanes = new Lanes(concurrency, gap);
      for (const [id, { due, lane }] of requests.entries()) lanes.add(String(id), due, lane);
      const started: number[] = [];
      const lastStart = new Map<string, number>();
      let underWay: { lane: Lane; until: number }[] = [];
      for (let now = 0; now < 500; now++) {
        for (const { lane, until } of underWay) if (until <= now) lanes.finish(lane);
        underWay = underWay.filter(({ until }) => until > now);
        for (const { id, lane } of lanes.start(now, 4 - underWay.length)) {
          const { due, takes } = requests[Number(id)]!;
          expect(now).toBeGreaterThanOrEqual(Math.max(due, (lastStart.get(lane.name) ?? -gap) + gap));
          underWay.push({ lane, until: now + takes });
          expect(underWay.filter((other) => other.lane.name === lane.name).length).toBeLessThanOrEqual(
            concurrency,
          );
          lastStart.set(lane.name, now);
          started.push(Number(id));
        }
        lanes.nextTurn(now);
      }
      expect(started.sort((a, b) => a - b)).toEqual([...requests.keys()]);
    }),
  );
});
