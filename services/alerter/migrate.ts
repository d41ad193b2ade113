import type { AlertEvent } from '../../libs/events/index.ts';
import { type State, visitPage } from '../../libs/stream/state/index.ts';
import { alertId } from './alert.ts';
import { firedEntries, type Mark } from './fired-rules.ts';
import { outboxEntries } from './outbox/outbox.ts';
import { isFresh } from './story.ts';
import { storyTables } from './watched-stories.ts';

export const STATE_VERSION = 2;

type Pass = (state: State, cursor: string | undefined) => string | undefined;

/** Only there during the migration: the stories that have absorbed another. */
const survivorsOf = (state: State) => state.table<true>('survivors');

const countFreshReports: Pass = (state, cursor) => {
  const { reports, fresh } = storyTables(state);
  return visitPage(reports, cursor, (key, report) => {
    const storyId = key.slice(0, key.indexOf('/'));
    if (isFresh(report)) fresh.set(storyId, (fresh.get(storyId) ?? 0) + 1);
  });
};

const findSurvivors: Pass = (state, cursor) =>
  visitPage(firedEntries(state), cursor, (_, entry) => {
    if ('mergedInto' in entry) survivorsOf(state).set(entry.mergedInto, true);
  });

/**
 * Version 1 did not note whether an alert was delivered. It was not where a story has nothing but backfill, and
 * no marks of another story. Any other counts as delivered.
 */
const findSpared: Pass = (state, cursor) => {
  const { reports, fresh, firstLanguages } = storyTables(state);
  return visitPage(firedEntries(state), cursor, (storyId, entry) => {
    const isOpen = [...reports.entries({ prefix: `${storyId}/`, limit: 1 })].length > 0;
    if ('mergedInto' in entry || !isOpen || fresh.has(storyId) || survivorsOf(state).has(storyId)) return;
    const first = firstLanguages.get(storyId);
    const spared = entry.marks.flatMap((key) => {
      const mark: Mark = JSON.parse(key);
      return first && mark[1] === first ? [] : [[key, { id: alertId(storyId, mark), fresh: 0 }] as const];
    });
    const marks = entry.marks.filter((key) => !spared.some(([other]) => other === key));
    firedEntries(state).set(storyId, { marks, spared: Object.fromEntries(spared) });
  });
};

const dropSurvivors: Pass = (state, cursor) =>
  visitPage(survivorsOf(state), cursor, (storyId) => survivorsOf(state).delete(storyId));

/** They were requested ahead of time, and given up on by their age, sleep included. Each begins anew. */
const restartDeliveries: Pass = (state, cursor) =>
  visitPage(
    state.table<{ destination: string; event: AlertEvent }>('outbox'),
    cursor,
    (id, { destination, event }) => {
      const delivery = { destination, event };
      outboxEntries(state).set(id, { delivery, failures: 0, failedFor: 0, isResting: true });
      state.table('!deliver').delete(id);
    },
  );

const PASSES = [countFreshReports, findSurvivors, findSpared, dropSurvivors, restartDeliveries];

/** From version 1, a page of one pass at a time. */
export function migrate(state: State, _from: number, cursor = '[0]'): string | undefined {
  const [pass, after]: [number, string?] = JSON.parse(cursor);
  const next = PASSES[pass]?.(state, after);
  if (next !== undefined) return JSON.stringify([pass, next]);
  return pass + 1 < PASSES.length ? JSON.stringify([pass + 1]) : undefined;
}
