import type { AlertEvent, BriefingEvent } from '../../../libs/events/index.ts';
import { storiesIn } from '../../../libs/news/briefings/index.ts';
import { groupBy } from '../../../libs/platform/collections/index.ts';
import { messageOf } from '../../../libs/platform/errors/index.ts';
import { HttpFailure } from '../../../libs/platform/http/index.ts';
import { formatDuration } from '../../../libs/platform/settings/index.ts';
import type { EffectResult, Input, Task } from '../../../libs/stream/index.ts';
import type { State, Table } from '../../../libs/stream/state/index.ts';
import { alertsIn, type Delivery, deliver, noticeIn } from '../destinations/delivery.ts';
import { joinNotices } from '../destinations/notice.ts';
import { Refusal } from '../destinations/send.ts';
import { isChat } from '../destinations/settings.ts';
import { MailRefusal } from '../destinations/smtp.ts';
import { asOf, type CatchUp } from '../late.ts';
import type { Reporter } from '../reporter.ts';
import type { FeedWatch } from '../rules/feed-watch.ts';
import type { AlerterSettings } from '../settings.ts';
import { nextMessage } from './messages.ts';
import { Pace } from './pace.ts';
import { Turns } from './turns.ts';
import { Uptime } from './uptime.ts';

const FIRST_RETRY = 5000;
const LONGEST_BACK_OFF = 600_000;
/** An attempt that reaches nobody is a burden to nobody, and it is how the network's return is noticed. */
const LONGEST_BACK_OFF_UNREACHED = 60_000;
const LONGEST_RETRY_AFTER = 3_600_000;
const [GONE, TOO_MANY_REQUESTS] = [410, 429];
/** So that no commit is huge. */
const ENTRIES_IN_A_STEP = 200;

interface Entry {
  delivery: Delivery;
  failures: number;
  /** For how long it has failed while the monitor ran and had a network, in milliseconds. */
  failedFor: number;
  /** It waits for its turn, for its next attempt or for others to share a message. Else it has been requested. */
  isResting: boolean;
}

export const outboxEntries = (state: State) => state.table<Entry>('outbox');

/** By the wall clock. */
interface Rest {
  destination: string;
  since: number;
  wait: number;
  /** Whether it waits only for others, and not after a failure. */
  isGathering: boolean;
  /** Only for a chat: the stories that it tells, and the time from which it is late. */
  chat?: { stories: string[]; lateFrom: number } | undefined;
}

export interface OutboxSurroundings {
  settings: AlerterSettings;
  reporter: Reporter;
  feeds: FeedWatch;
  catchUp: CatchUp;
}

/**
 * Alerts on their way to destinations: each is tried until it is accepted, or has failed for long enough. An entry
 * is requested only once it is due, and a request is never replaced, as that could send an alert twice.
 */
export class Outbox {
  readonly #task: Task;
  readonly #around: OutboxSurroundings;
  readonly #entries: Table<Entry>;
  readonly #rests = new Map<string, Rest>();
  readonly #turns: Turns;
  readonly #pace: Pace;
  readonly #uptime = new Uptime();
  /** The uptime at each entry's last failure. */
  readonly #failedAt = new Map<string, number>();

  constructor(task: Task, around: OutboxSurroundings) {
    this.#task = task;
    this.#around = around;
    this.#entries = outboxEntries(task.state);
    this.#turns = new Turns(task);
    this.#pace = new Pace(task, around.settings.delivery);
    const waiting = new Map<string, number>();
    for (const [id, { delivery, isResting }] of this.#entries.entries()) {
      waiting.set(delivery.destination, (waiting.get(delivery.destination) ?? 0) + alertsIn(delivery));
      // A restart may well be the mending of what was wrong, so nothing keeps to its back-off.
      if (isResting) this.#noteRest(id, delivery, 0);
      else this.#turns.begin(id, delivery.destination);
    }
    if ([...this.#rests.values()].some((rest) => this.#isLate(rest))) around.catchUp.note(task.now());
    task.afterCommit(() => around.reporter.resumed(waiting));
  }

  get holding(): boolean {
    return this.#due({ draining: true }).length > 0;
  }

  add(event: AlertEvent, destination: string): void {
    const id = `${event.time} ${event.id} ${JSON.stringify(destination)}`;
    const entry = { delivery: { destination, event }, failures: 0, failedFor: 0, isResting: false };
    const isChat = this.#isChat(destination);
    if (isChat && event.data.late) this.#around.catchUp.note(this.#task.now());
    if (isChat) this.#rest(id, entry, this.#around.settings.delivery.gather);
    else if (this.#turns.taken().has(destination)) this.#rest(id, entry, 0);
    else this.#request(id, entry);
    this.#task.afterCommit(() => this.#around.reporter.queued(destination, 1));
  }

  /** It shares no message, and waits for no other. Those before it that tell nothing, as without a network, lapse. */
  addBriefing(briefing: BriefingEvent, destination: string): void {
    for (const [other, rest] of this.#rests) {
      const { delivery } = (rest.destination === destination && !rest.chat && this.#entries.get(other)) || {};
      const waiting = delivery && 'briefing' in delivery ? delivery.briefing : undefined;
      if (waiting?.subject !== briefing.subject || storiesIn(waiting.data).length > 0) continue;
      this.#remove(other);
      this.#task.afterCommit(() => this.#around.reporter.queued(destination, -1));
    }
    const id = `${briefing.time} ${briefing.id} ${JSON.stringify(destination)}`;
    this.#rest(id, { delivery: { destination, briefing }, failures: 0, failedFor: 0, isResting: true }, 0);
    this.#task.afterCommit(() => this.#around.reporter.queued(destination, 1));
  }

  /** Requests what is due and has its turn. In a drain, a chat gets at once what it would else get later. */
  advance({ isCatchingUp, draining }: { isCatchingUp: boolean; draining: boolean }): void {
    this.#uptime.at(this.#task.now());
    this.#requestNext();
    const due = this.#due({ draining }).filter(([, { chat }]) => chat);
    for (const [chat, own] of groupBy(due, ([, { destination }]) => destination)) {
      const dueIds = new Set(own.map(([id]) => id));
      const waiting = [...this.#rests]
        .filter(([, rest]) => rest.chat && rest.destination === chat)
        .map(([id, rest]) => ({
          id,
          stories: rest.chat?.stories ?? [],
          isLate: this.#isLate(rest),
          isDue: dueIds.has(id),
        }));
      const room = Math.max(this.#pace.room(chat), draining ? 1 : 0);
      const ids = nextMessage(waiting, room, isCatchingUp).map(({ id }) => id);
      if (ids.length > 0) this.#requestAsOne(chat, ids);
    }
  }

  settle(input: Input<EffectResult<Delivery, void>> & { key: string }): void {
    this.#turns.end(input.key);
    this.#conclude(input);
    this.#requestNext();
  }

  #requestNext(): void {
    const served = new Set<string>();
    for (const [id, rest] of this.#due()) {
      if (rest.chat || served.has(rest.destination)) continue;
      served.add(rest.destination);
      this.#request(id, this.#entries.get(id) as Entry);
    }
  }

  #conclude(input: Input<EffectResult<Delivery, void>> & { key: string }): void {
    const { settings, reporter, feeds } = this.#around;
    const { key: id, value } = input;
    const { request: delivery, outcome } = value;
    const [{ destination }, count] = [delivery, alertsIn(delivery)];
    const known = this.#entries.get(id);
    // It was sent again from `dead-letters`.
    if (!known) this.#task.afterCommit(() => reporter.queued(destination, count));
    if (outcome.ok) {
      this.#remove(id);
      if (this.#isChat(destination)) this.#pace.note(destination);
      this.#task.afterCommit(() => reporter.delivered(destination, count));
      return;
    }

    const refusal = outcome.error instanceof Refusal ? outcome.error : undefined;
    const extent = outcome.error instanceof MailRefusal ? outcome.error.extent : undefined;
    const isGone = refusal?.status === GONE || extent === 'all-mail';
    const isFinal = extent === 'this-mail';
    const cause = messageOf(outcome.error);
    this.#task.afterCommit(() => reporter[isGone ? 'paused' : 'failed'](destination, cause));
    const now = this.#task.now();
    const uptime = this.#uptime.at(now);
    const sinceLast = feeds.isOffline(now) ? 0 : uptime - (this.#failedAt.get(id) ?? uptime);
    const { failures = 0, failedFor: before = 0 } = known ?? {};
    const failedFor = before + sinceLast;
    const wait = waitAfter(outcome.error, failures);
    if (isGone) this.#turns.pause(destination);
    else if (refusal?.wait) this.#turns.silence(destination, Math.min(refusal.wait, LONGEST_RETRY_AFTER));
    else if (refusal?.status === TOO_MANY_REQUESTS) this.#turns.silence(destination, wait);
    if (isGone || (!isFinal && failedFor < settings.delivery.giveUpAfter)) {
      this.#failedAt.set(id, uptime);
      const entry = { delivery, failures: failures + 1, failedFor, isResting: true };
      this.#rest(id, entry, wait);
      return;
    }
    const waited = isFinal
      ? ''
      : ` in ${formatDuration(settings.delivery.giveUpAfter)} (delivery.giveUpAfter)`;
    this.#remove(id);
    this.#task.reject(input, `not delivered to ${destination}${waited}: ${cause}`);
    this.#task.afterCommit(() => reporter.gaveUp(destination, count));
  }

  /** The entries give way to their message in one commit, so that a kill loses and repeats none. */
  #requestAsOne(chat: string, all: readonly string[]): void {
    const ids = all.slice(0, ENTRIES_IN_A_STEP);
    const entries = ids.map((id) => this.#entries.get(id) as Entry);
    if (all.length === 1) {
      this.#request(ids[0] as string, entries[0] as Entry);
      return;
    }

    const notice = joinNotices(
      entries.flatMap(({ delivery }) => ('briefing' in delivery ? [] : noticeIn(delivery, this.#task.now()))),
    );
    const entry = {
      delivery: { destination: chat, notice },
      failures: Math.max(...entries.map(({ failures }) => failures)),
      failedFor: Math.min(...entries.map(({ failedFor }) => failedFor)),
      isResting: false,
    };
    for (const folded of ids) this.#remove(folded);
    const id = `notice ${notice.id} ${JSON.stringify(chat)}`;
    if (all.length > ids.length) this.#rest(id, entry, 0);
    else this.#request(id, entry);
  }

  /** Those whose destination may be posted to. A clock that was set back ends a rest too. */
  #due({ draining = false } = {}): [string, Rest][] {
    const now = this.#task.now();
    const taken = this.#turns.taken();
    const isOver = ({ since, wait, isGathering }: Rest) =>
      now - since >= wait || now < since || (draining && isGathering);
    return [...this.#rests].filter(([, rest]) => !taken.has(rest.destination) && isOver(rest));
  }

  #isLate({ chat }: Rest): boolean {
    return chat !== undefined && this.#task.now() > chat.lateFrom;
  }

  #isChat(destination: string): boolean {
    return isChat(this.#around.settings.destinations[destination]);
  }

  #request(id: string, entry: Entry): void {
    const delivery =
      'event' in entry.delivery
        ? { ...entry.delivery, event: asOf(entry.delivery.event, this.#task.now()) }
        : entry.delivery;
    this.#rests.delete(id);
    this.#entries.set(id, { ...entry, delivery, isResting: false });
    this.#turns.begin(id, delivery.destination);
    this.#task.request(deliver, id, delivery, { lane: delivery.destination });
  }

  #rest(id: string, entry: Entry, wait: number): void {
    this.#entries.set(id, { ...entry, isResting: true });
    this.#noteRest(id, entry.delivery, wait, entry.failures === 0);
  }

  #noteRest(id: string, delivery: Delivery, wait: number, isGathering = false): void {
    const [{ destination }, since] = [delivery, this.#task.now()];
    const notice =
      this.#isChat(destination) && !('briefing' in delivery) ? noticeIn(delivery, since) : undefined;
    const chat = notice && {
      stories: notice.listed.map(({ storyId }) => storyId),
      lateFrom: notice.lateFrom,
    };
    this.#rests.set(id, { destination, since, wait, isGathering, chat });
  }

  #remove(id: string): void {
    this.#entries.delete(id);
    this.#rests.delete(id);
    this.#failedAt.delete(id);
  }
}

function waitAfter(error: unknown, failures: number): number {
  const isUnreached = error instanceof HttpFailure && error.problem === 'unreachable';
  const backOff = Math.min(
    FIRST_RETRY * 2 ** failures,
    isUnreached ? LONGEST_BACK_OFF_UNREACHED : LONGEST_BACK_OFF,
  );
  return Math.max(backOff, error instanceof Refusal ? Math.min(error.wait ?? 0, LONGEST_RETRY_AFTER) : 0);
}
