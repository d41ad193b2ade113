import { setTimeout as sleep } from 'node:timers/promises';
import { type BriefingRecord, envelope, fingerprint, topics, toTime } from '../../../libs/events/index.ts';
import { type Order, storiesIn } from '../../../libs/news/briefings/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import type { Log } from '../../../libs/platform/telemetry/index.ts';
import type { Backend } from '../http/route.ts';
import { Freshness } from './freshness.ts';
import { briefingFrom, type Sources } from './make.ts';
import { dueAfter, lastDue } from './periods.ts';
import { machineZone, type Schedule } from './settings.ts';
import { TopicTable } from './topic-table.ts';

const HOUR = 3_600_000;
const LOOK_EVERY = 2000;
/** Enough to fetch and load a few models. */
const TRANSLATION_TIME = 120_000;
/** How long after its date a feed may bring an article, which the next briefing then counts. */
const LATE_ARRIVALS = 3 * HOUR;
/** The briefings of a schedule that stay on the topic, and whose stories count as told. */
const KEPT = 14;
/** What is further ahead than this was written under a wrong clock, and holds nothing up. */
const CLOCK_TOLERANCE = HOUR;

type Surroundings = Sources & Pick<Backend, 'runtime' | 'retries'>;

type Period = Extract<BriefingRecord, { kind: 'period' }>;

/**
 * Publishes each schedule's briefing under its period's key. The topic is its only memory, so a restart or a second
 * copy goes on from there. Copies that publish at the same moment use one key, and the alerter takes the first.
 */
export class Scheduler {
  readonly #backend: Surroundings;
  readonly #log: Log;
  readonly #signal: AbortSignal;
  readonly #records: TopicTable<BriefingRecord>;
  readonly #freshness: Freshness;
  /** By schedule: between these times there is nothing to do. */
  readonly #rests = new Map<string, { from: number; to: number }>();
  readonly #waits = new Map<string, string>();

  constructor(backend: Surroundings, log: Log, signal: AbortSignal) {
    this.#backend = backend;
    this.#log = log;
    this.#signal = signal;
    this.#records = new TopicTable(backend.runtime, topics.briefings, 'first');
    this.#freshness = new Freshness(backend.runtime, backend.model);
  }

  /** It looks at the clock again and again, since a timer stands still while the machine sleeps. */
  start(schedules: readonly Schedule[]): void {
    if (schedules.length === 0) return;
    void this.#backend.retries.keepTrying('send briefings', async (isWorking) => {
      while (!this.#signal.aborted) {
        for (const schedule of schedules) await this.look(schedule, Date.now());
        isWorking();
        await sleep(LOOK_EVERY, undefined, { signal: this.#signal, ref: false });
      }
    });
  }

  async look(schedule: Schedule, now: number): Promise<void> {
    const { name } = schedule;
    this.#freshness.look(now);
    const rest = this.#rests.get(name);
    if (rest && now >= rest.from && now < rest.to) return;

    // 1. Is one due? A new schedule notes its start, so that its first period counts though the monitor is off then.
    const { began, periods } = await this.#historyOf(name, now);
    const last = periods.findLast(([, { event }]) => Date.parse(event.time) < now + CLOCK_TOLERANCE)?.[1];
    const since = last ? Date.parse(last.event.data.until) : Math.min(began, rest?.from ?? now);
    const due = lastDue(schedule, since, now);
    const key = due === undefined ? undefined : `${name}/${toTime(due)}`;
    if (due === undefined || key === undefined || periods.some(([taken]) => taken === key)) {
      const next = dueAfter(schedule, now);
      this.#rests.set(name, { from: now, to: next });
      this.#log.info(`the next briefing of the schedule ${name} is due at ${toTime(next)}`);
      return;
    }

    // 2. Is its news there?
    const verdict = await this.#freshness.judge(due, now, this.#signal);
    if ('waitsFor' in verdict) {
      if (this.#waits.get(name) !== verdict.waitsFor)
        this.#log.info(`the briefing of the schedule ${name} waits for ${verdict.waitsFor}`);
      this.#waits.set(name, verdict.waitsFor);
      return;
    }
    this.#waits.delete(name);

    // 3. It runs up to now, and so stands for all the periods that were missed.
    const start = last ? since : Math.min(since, now - 24 * HOUR);
    const untoldSince = last ? Date.parse(last.coveredUntil) - LATE_ARRIVALS : start;
    const entries = periods.flatMap(([, { event }]) => storiesIn(event.data));
    const told = new Map(entries.map(({ id, updatedAt }) => [id, Date.parse(updatedAt)]));
    const data = await this.#make(schedule, {
      now,
      since: start,
      until: now,
      earlier: { told, untoldSince },
    });
    data.notes.unshift(...verdict.notes);

    // 4. A kill before this leaves it due. From here on the alerter has it.
    const id = fingerprint('briefing', key);
    // Without a network, it has not made up for what the last one lacked either.
    const lacksFrom = (verdict.isOffline && last?.coveredUntil) || data.since;
    const period: Period = {
      kind: 'period',
      event: { ...envelope(id, name, now), type: 'crosswire.briefing.made', data },
      to: [...new Set(schedule.to)],
      coveredUntil: verdict.isWhole ? data.until : lacksFrom,
    };
    if ((await this.#records.rows(this.#signal)).has(key)) return;
    const expired = periods.slice(0, 1 - KEPT).map(([old]) => ({ key: old, value: null }));
    await this.#backend.runtime.publish(topics.briefings, [{ key, value: period }, ...expired]);
    const count = counted(storiesIn(data).length, 'story', 'stories');
    this.#log.info(`the briefing of the schedule ${name} is made, with ${count}`);
  }

  async #make(schedule: Schedule, span: Pick<Order, 'now' | 'since' | 'until' | 'earlier'>) {
    const { desk, settings } = this.#backend;
    const { watches, stories, timeZone = machineZone() } = schedule;
    await desk.read({ follow: false, signal: this.#signal });
    const gone = watches?.filter((name) => !desk.watch(name)) ?? [];
    const order = {
      ...{ ...span, stories, timeZone, reader: settings.languages[0] as string, withoutDemo: true },
      watches: watches?.filter((name) => !gone.includes(name)),
    };
    const { briefing } = await briefingFrom(this.#backend, order, TRANSLATION_TIME);
    briefing.notes.push(
      ...gone.map((name) => `There is no watch named ${name}, which the schedule asks for.`),
    );
    return briefing;
  }

  async #historyOf(name: string, now: number): Promise<{ began: number; periods: [string, Period][] }> {
    const records = await this.#records.rows(this.#signal);
    const key = `${name}/start`;
    const start = records.get(key);
    if (!start) {
      const value = { kind: 'start', schedule: name, time: toTime(now) } as const;
      await this.#backend.runtime.publish(topics.briefings, [{ key, value }]);
    }
    return {
      began: start?.kind === 'start' ? Date.parse(start.time) : now,
      periods: [...records].filter(
        (row): row is [string, Period] => row[1].kind === 'period' && row[1].event.subject === name,
      ),
    };
  }
}
