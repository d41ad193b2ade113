import { expect, it, onTestFinished } from 'vitest';
import { sink } from '../../../test/contract/stages.ts';
import { temporaryFolder } from '../../../test/support/folders.ts';
import { topics } from '../../events/index.ts';
import { Packs } from '../packs/index.ts';
import { SqliteFile } from '../sqlite/index.ts';
import { STORE_FORMAT, storeIn } from './format.ts';
import { RecordLog } from './record-log.ts';

const DAY = 86_400_000;
const START = Date.UTC(2030, 0, 1);

/** Writes the number of each day on that day, by a clock that is off by so many days. Gives those that are left. */
function daysLeft(days: [day: number, error?: number][]): number[] {
  const file = new SqliteFile(storeIn(temporaryFolder()), STORE_FORMAT);
  onTestFinished(() => file.close());
  const log = new RecordLog(file, new Packs(file));
  file.transaction(() => {
    for (const [day, error = 0] of days) {
      const now = START + (day + error) * DAY;
      log.append([{ topic: sink, key: 'a', value: String(day) }], now);
      for (const later of [0, 60_000, 3_600_000]) log.expire(now + later, 30 * DAY);
    }
  });
  return log.read(sink, 0, 100).map(({ value }) => Number(value));
}

it('lets records go a day after their retention', () => {
  expect(daysLeft([[0], [5], [32], [33], [34]])).toEqual([5, 32, 33, 34]);
});

it.each([365, -365])('loses none to a clock that is off by %i days for an hour', (error) => {
  expect(daysLeft([[0], [1], [2, error], [3], [4], [5], [6]])).toEqual([0, 1, 2, 3, 4, 5, 6]);
});

it('catches up with a machine that was off for a year', () => {
  expect(daysLeft([[0], [1], [365], [366]])).toEqual([365, 366]);
});

it.each([
  ['does not run now', 'alerter', 2],
  ['no longer exists', 'translator', 0],
  ['no longer reads the topic', 'embed', 0],
])('keeps records only for a stage that may yet read them: one that %s', (_, other, kept) => {
  const file = new SqliteFile(storeIn(temporaryFolder()), STORE_FORMAT);
  onTestFinished(() => file.close());
  const log = new RecordLog(file, new Packs(file));
  const topic = topics.assignments;
  file.transaction(() => {
    for (const stage of ['summarizer', other]) log.subscribe(topic, stage);
    log.append(
      ['a', 'b'].map((key) => ({ topic, key, value: '{}' })),
      START,
    );
    log.dropFormerReaders([
      { name: 'summarizer', inputs: [topic] },
      { name: 'embed', inputs: [] },
    ]);
    log.advance(topic, 'summarizer', log.read(topic, 0, 2)[1]);
  });
  expect(log.read(topic, 0, 100)).toHaveLength(kept);
});
