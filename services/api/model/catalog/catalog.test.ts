import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { silentTelemetry } from '../../../../libs/platform/telemetry/index.ts';
import { temporaryFolder } from '../../../../test/support/folders.ts';
import { daysUpTo } from '../days.ts';
import { openCache } from '../format.ts';
import { Catalog, firstOf } from './index.ts';

it('keeps its stories and counts through thousands of revisions, in bounded room', () => {
  const { file, close } = openCache(temporaryFolder(), silentTelemetry().log);
  onTestFinished(close);
  const catalog = new Catalog(file);
  const put = file.prepare(
    `REPLACE INTO stories (id, rank, entry, status, opened, updated, changed, publishers, language_count, countries,
     sources, unencoded) VALUES (?, ?, ?, 'open', 0, 0, 0, 1, 1, '', '[]', 0)`,
  );
  const latest = new Map<string, { rank: number; tag: string }>();
  for (const [rank, [n, tag]] of fc
    .sample(fc.tuple(fc.nat(40), fc.constantFrom('a', 'b', 'c')), 2500)
    .entries()) {
    put.run(`s${n}`, rank, JSON.stringify({ labels: [`tag:${tag}`], entities: [] }));
    latest.set(`s${n}`, { rank, tag });
    catalog.touch(`s${n}`);
    catalog.refresh();
  }
  expect(catalog.ids.length).toBeLessThan(1100);
  const withTag = (tag: string) => [...latest].filter(([, story]) => story.tag === tag);
  for (const [tag, count] of catalog.tally('tag', catalog.all())) expect(count).toBe(withTag(tag).length);
  const { rank, n } = catalog.figures;
  expect(firstOf(catalog.all(), 5, rank, n).map((slot) => catalog.ids[slot])).toEqual(
    [...latest]
      .sort(([, a], [, b]) => b.rank - a.rank)
      .slice(0, 5)
      .map(([id]) => id),
  );
});

it('begins days at midnight, also when the clocks change', () => {
  const { dates, starts } = daysUpTo(Date.parse('2030-10-27T23:30Z'), 2, 'Europe/Paris');
  expect(dates).toEqual(['2030-10-27', '2030-10-28']);
  expect(starts).toEqual(['2030-10-26T22:00Z', '2030-10-27T23:00Z', '2030-10-28T23:00Z'].map(Date.parse));
});
