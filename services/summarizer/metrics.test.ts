import { expect, it } from 'vitest';
import { assigned, decided, regrouped } from '../../test/support/assignments.ts';
import { openDesk } from './fixtures/desk.ts';

it('counts a new story once, at its second publisher, and never for backfill or a split', async () => {
  const desk = await openDesk();
  async function countAfter(...records: Parameters<typeof desk.send>) {
    await desk.send(...records);
    await desk.timeline.drain();
    return (await desk.telemetry.metrics.getSingleMetric('crosswire_stories_new_total')!.get()).values[0]!
      .value;
  }
  expect(await countAfter(assigned('s', 'a'), assigned('s', 'a2', { publisher: 'a' }))).toBe(0);
  expect(await countAfter(assigned('s', 'b'))).toBe(1);
  expect(await countAfter(assigned('s', 'c'), assigned('s', 'd'))).toBe(1);
  const split = decided('part', { kind: 'split', from: 's' });
  expect(await countAfter(split, ...regrouped('s', 'part', 'c'), ...regrouped('s', 'part', 'd'))).toBe(1);
  expect(await countAfter(...['x', 'y'].map((id) => assigned('old', id, { backfill: true })))).toBe(1);
  expect(await countAfter(assigned('old', 'z'))).toBe(1);
});
