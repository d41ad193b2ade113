import type { Effect, EffectResult, Performer } from '../effect.ts';
import type { Input } from '../stage.ts';
import type { State, Table } from '../state/index.ts';
import { type Lane, Lanes } from './lanes.ts';

/** The wall clock may jump, as after a laptop's sleep, so no timer is trusted for longer than this. */
const LONGEST_TIMER = 1000;

export interface StoredRequest {
  request: unknown;
  /** When it was made. Were that yet to come, the clock has been set back, and `due` means nothing. */
  asked?: number;
  due: number;
  lane: string;
}

export type ResultInput = Input<EffectResult<unknown, unknown>> & { key: string };

/** A request stays in the task's state until its result is committed. No stage's table begins with `!`. */
export function requestsOf(state: State, effect: Pick<Effect, 'name'>): Table<StoredRequest> {
  return state.table(`!${effect.name}`);
}

interface RunnerOptions {
  now(): number;
  onResult(): void;
  /** Each attempt runs inside this, which may refuse it. */
  guard(id: string, work: () => Promise<unknown>): Promise<unknown>;
}

/** Performs a task's committed requests of one effect, and holds each result until it is committed. */
export class EffectRunner {
  readonly #performer: Performer;
  readonly #requests: Table<StoredRequest>;
  readonly #options: RunnerOptions;
  readonly #lanes: Lanes;
  /** The latest time that the clock has shown since the requests were lined up. */
  #latest = 0;
  readonly #begun = new Map<string, { abort: AbortController; result?: ResultInput }>();
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(performer: Performer, committed: State, options: RunnerOptions) {
    this.#options = options;
    this.#performer = performer;
    this.#requests = requestsOf(committed, performer.effect);
    this.#lanes = new Lanes(performer.laneConcurrency ?? Number.POSITIVE_INFINITY, performer.laneGap ?? 0);
    this.#lineUp();
  }

  /** Whether a request is due, under way or not yet answered. */
  get busy(): boolean {
    return this.#begun.size > 0 || this.#lanes.anyDue(this.#options.now());
  }

  results(): ResultInput[] {
    const results = [...this.#begun.values()].flatMap(({ result }) => result ?? []);
    const { gathers, concurrency } = this.#performer;
    return gathers && this.#begun.size - results.length > concurrency / 2 ? [] : results;
  }

  /** Takes note of a committed change: the request is new, replaced, or else answered or cancelled. */
  update(id: string, request: StoredRequest | undefined): void {
    this.#begun.get(id)?.abort.abort();
    this.#begun.delete(id);
    this.#lanes.remove(id);
    if (request) this.#add(id, request);
  }

  /** Starts what may start, and sets a timer for the next. */
  advance(): void {
    clearTimeout(this.#timer);
    if (this.#closed) return;
    const now = this.#options.now();
    if (now < this.#latest - LONGEST_TIMER) this.#lineUp();
    this.#latest = Math.max(this.#latest, now);
    const room = () => this.#performer.concurrency - this.#begun.size;
    for (const { id, lane } of this.#lanes.start(now, room())) void this.#perform(id, lane);
    const wait = Math.min(this.#lanes.nextTurn(now) - now, LONGEST_TIMER);
    if (room() > 0) this.#timer = setTimeout(() => this.advance(), wait).unref();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    for (const { abort } of this.#begun.values()) abort.abort();
  }

  #lineUp(): void {
    this.#latest = this.#options.now();
    this.#lanes.clear();
    for (const [id, request] of this.#requests.entries()) if (!this.#begun.has(id)) this.#add(id, request);
  }

  #add(id: string, { asked = 0, due, lane }: StoredRequest): void {
    const now = this.#options.now();
    this.#lanes.add(id, asked > now + LONGEST_TIMER ? now : due, lane);
  }

  async #perform(id: string, lane: Lane): Promise<void> {
    const attempt: { abort: AbortController; result?: ResultInput } = { abort: new AbortController() };
    this.#begun.set(id, attempt);
    let request: unknown;
    const outcome = await (async () => {
      request = this.#requests.get(id)?.request;
      return this.#options.guard(id, () => this.#performer.perform(request, attempt.abort.signal));
    })().then(
      (result) => ({ ok: true, result }) as const,
      (error: unknown) => ({ ok: false, error }) as const,
    );
    this.#lanes.finish(lane);
    if (!attempt.abort.signal.aborted) {
      attempt.result = {
        from: this.#performer.effect.name,
        key: id,
        value: { request, outcome },
        time: this.#options.now(),
      };
      this.#options.onResult();
    }
    this.advance();
  }
}
