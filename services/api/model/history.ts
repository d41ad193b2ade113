import { type AlertEvent, articleCount, type StoryEvent, type Trigger } from '../../../libs/events/index.ts';
import type { StoredRecord } from '../../../libs/stream/index.ts';
import type { SqliteFile } from '../../../libs/stream/sqlite/index.ts';
import type { Paging } from '../queries.ts';
import type { Page, Revision } from '../shapes.ts';

/** Few enough that removing them holds up no stage. */
const EXPIRE_AT_ONCE = 2000;
const LAST = Number.MAX_SAFE_INTEGER;

type Row = [value: string, cursor: string];

export interface AlertFilter {
  on?: Trigger;
  story?: string;
  /** Those of the stories for which this holds are left out. */
  isHidden?: ((story: string) => boolean) | undefined;
}

/** What each revision changed, and the alerts, for as long as their topics keep them. */
export class History {
  readonly #sql;

  constructor(file: SqliteFile) {
    const expire = (table: string) =>
      file.prepare(`DELETE FROM ${table} WHERE rowid IN (SELECT rowid FROM ${table} WHERE time < ? LIMIT ?)`);
    this.#sql = {
      addRevision: file.prepare('INSERT OR REPLACE INTO revisions VALUES (?, ?, ?, ?)'),
      addAlert: file.prepare(
        'INSERT OR IGNORE INTO alerts (id, story, trigger, time, value) VALUES (?, ?, ?, ?, ?)',
      ),
      revisions: file.prepare<Row>(
        `SELECT value, CAST(revision AS TEXT) FROM revisions WHERE story = ? AND revision < ?
       ORDER BY revision DESC LIMIT ?`,
      ),
      alerts: file.prepare<[...Row, story: string]>(
        `SELECT value, time || '_' || n, story FROM alerts
       WHERE (time, n) < (?1, ?2) AND (?3 IS NULL OR trigger = ?3)
       AND (?4 IS NULL OR story = ?4 OR story IN (SELECT id FROM aliases WHERE target = ?4))
       ORDER BY time DESC, n DESC LIMIT ?5`,
      ),
      expire: { revisions: expire('revisions'), alerts: expire('alerts') },
    };
  }

  takeRevision({ value: { data: story, time: published }, time }: StoredRecord<StoryEvent>): void {
    if (story.status === 'merged') return;
    const { revision, status, title, languages, publishers, mergedFrom, splitFrom, changes, backfill } =
      story;
    const kept: Revision = {
      ...{ revision, status, title, languages, publishers, mergedFrom, splitFrom, changes, backfill },
      time: published,
      articleCount: articleCount(story),
    };
    this.#sql.addRevision.run(story.id, revision, time, JSON.stringify(kept));
  }

  takeAlert({ value: event, time }: StoredRecord<AlertEvent>): void {
    this.#sql.addAlert.run(event.id, event.data.storyId, event.data.on, time, JSON.stringify(event));
  }

  /** Removes some from before the time, and returns whether more may be left. */
  expire(table: 'revisions' | 'alerts', before: number): boolean {
    return this.#sql.expire[table].run(before, EXPIRE_AT_ONCE) === EXPIRE_AT_ONCE;
  }

  /** The latest first. */
  revisions(storyId: string, { cursor: [before = LAST] = [], limit }: Paging): Page<Revision> {
    return pageOf(this.#sql.revisions.all(storyId, before, limit + 1), limit);
  }

  /** The latest first. A story's include those of the stories that it absorbed. */
  alerts({ on, story, isHidden, cursor = [], limit }: AlertFilter & Paging): Page<AlertEvent> {
    const shown: Row[] = [];
    for (let [time = LAST, n = 0] = cursor; ; ) {
      const rows = this.#sql.alerts.all(time, n, on ?? null, story ?? null, limit + 1);
      for (const [value, place, id] of rows) if (!isHidden?.(id)) shown.push([value, place]);
      if (shown.length > limit || rows.length <= limit) return pageOf(shown, limit);
      [time = 0, n = 0] = rows.at(-1)?.[1].split('_').map(Number) ?? [];
    }
  }
}

function pageOf<Item>(rows: readonly Row[], limit: number): Page<Item> {
  return {
    items: rows.slice(0, limit).map(([value]) => JSON.parse(value)),
    next: rows.length > limit ? (rows[limit - 1] as Row)[1] : null,
  };
}
