import type { AlertEvent } from '../../libs/events/index.ts';
import { type State, visitPage } from '../../libs/stream/state/index.ts';
import { alertId, FiredRules, firedEntries, type Mark, UNTOLD } from './fired-rules.ts';
import { outboxEntries } from './outbox/outbox.ts';
import { isFresh } from './story.ts';
import { storyTables } from './watched-stories.ts';

export const STATE_VERSION = 2;

type Pass = (state: State, cursor: string | undefined) => string | undefined;

/** Only there during the migration: the stories that have absorbed another. */
const survivorsOf = (state: State) => state.table<true>('survivors');

const formerEntries = (state: State) => state.table<{ marks: string[] } | { mergedInto: string }>('fired');

const findFreshReports: Pass = (state, cursor) => {
  const { reports, fresh } = storyTables(state);
  return visitPage(reports, cursor, (key, report) => {
    const storyId = key.slice(0, key.indexOf('/'));
    if (isFresh(report)) fresh.set(storyId, true);
  });
};

const findSurvivors: Pass = (state, cursor) =>
  visitPage(formerEntries(state), cursor, (_, entry) => {
    if ('mergedInto' in entry) survivorsOf(state).set(entry.mergedInto, true);
  });

/**
 * Version 1 noted neither which articles caused an alert, nor whether it was delivered. All that the story has count
 * as its causes. It was not delivered where a story has nothing but backfill, and no marks of another story.
 */
const markArticles: Pass = (state, cursor) => {
  const { reports, fresh, firstLanguages } = storyTables(state);
  const fired = new FiredRules(state);
  return visitPage(reports, cursor, (key, { id }) => {
    const storyId = key.slice(0, key.indexOf('/'));
    const entry = formerEntries(state).get(storyId);
    if (!entry || 'mergedInto' in entry) return;
    const isSpared = !fresh.has(storyId) && !survivorsOf(state).has(storyId);
    for (const mark of entry.marks.map((text): Mark => JSON.parse(text))) {
      const isFirst = mark[1] !== undefined && mark[1] === firstLanguages.get(storyId);
      if (isSpared && !isFirst) fired.spare(storyId, mark, alertId(storyId, mark), [id], []);
      else fired.add(storyId, mark, UNTOLD, [id]);
    }
  });
};

/** A story whose articles are not known, such as a closed one, stands in for them itself. */
const countMarks: Pass = (state, cursor) => {
  const fired = new FiredRules(state);
  return visitPage(formerEntries(state), cursor, (storyId, entry) => {
    if ('mergedInto' in entry) return;
    firedEntries(state).set(storyId, { times: Object.fromEntries(entry.marks.map((mark) => [mark, 1])) });
    const [report] = storyTables(state).reports.entries({ prefix: `${storyId}/`, limit: 1 });
    for (const mark of report ? [] : entry.marks)
      fired.add(storyId, JSON.parse(mark), UNTOLD, [`story/${storyId}`]);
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

const PASSES = [findFreshReports, findSurvivors, markArticles, countMarks, dropSurvivors, restartDeliveries];

/** From version 1, a page of one pass at a time. */
export function migrate(state: State, _from: number, cursor = '[0]'): string | undefined {
  const [pass, after]: [number, string?] = JSON.parse(cursor);
  const next = PASSES[pass]?.(state, after);
  if (next !== undefined) return JSON.stringify([pass, next]);
  return pass + 1 < PASSES.length ? JSON.stringify([pass + 1]) : undefined;
}
