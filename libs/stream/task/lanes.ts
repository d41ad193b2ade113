interface Waiting {
  id: string;
  due: number;
  lane: Lane;
}

export interface Lane {
  readonly name: string;
  /** By due time, and then as they came. */
  readonly waiting: Waiting[];
  underWay: number;
  nextStart: number;
}

/** The requests of one effect that wait for their time and for their turn in a lane. */
export class Lanes {
  readonly #lanes = new Map<string, Lane>();
  readonly #waiting = new Map<string, Waiting>();
  readonly #concurrency: number;
  readonly #gap: number;

  constructor(concurrency: number, gap: number) {
    this.#concurrency = concurrency;
    this.#gap = gap;
  }

  add(id: string, due: number, name: string): void {
    const lane = this.#lanes.get(name) ?? { name, waiting: [], underWay: 0, nextStart: 0 };
    this.#lanes.set(name, lane);
    const request = { id, due, lane };
    lane.waiting.splice(lane.waiting.findLastIndex((other) => other.due <= due) + 1, 0, request);
    this.#waiting.set(id, request);
  }

  remove(id: string): void {
    const request = this.#waiting.get(id);
    request?.lane.waiting.splice(request.lane.waiting.indexOf(request), 1);
    this.#waiting.delete(id);
  }

  /** Forgets what waits, and every time. What is under way keeps its turn. */
  clear(): void {
    this.#waiting.clear();
    for (const lane of this.#lanes.values()) {
      lane.waiting.length = 0;
      lane.nextStart = 0;
    }
  }

  /** Takes at most `room` requests that may start now, the longest overdue first. `finish` gives a turn back. */
  start(now: number, room: number): { id: string; lane: Lane }[] {
    const started: Waiting[] = [];
    let open = [...this.#lanes.values()];
    while (started.length < room && open.length > 0) {
      open = open.filter((lane) => this.#nextTurn(lane) <= now).sort((a, b) => dueOf(a) - dueOf(b));
      for (const lane of open.slice(0, room - started.length)) {
        const request = lane.waiting.shift() as Waiting;
        this.#waiting.delete(request.id);
        lane.underWay++;
        lane.nextStart = now + this.#gap;
        started.push(request);
      }
    }
    return started;
  }

  finish(lane: Lane): void {
    lane.underWay--;
  }

  /** The earliest time at which a request may start. Lanes with nothing left to pace are forgotten. */
  nextTurn(now: number): number {
    let earliest = Number.POSITIVE_INFINITY;
    for (const lane of this.#lanes.values()) {
      if (lane.waiting.length + lane.underWay === 0 && lane.nextStart <= now) this.#lanes.delete(lane.name);
      else earliest = Math.min(earliest, this.#nextTurn(lane));
    }
    return earliest;
  }

  anyDue(now: number): boolean {
    for (const lane of this.#lanes.values()) if (dueOf(lane) <= now) return true;
    return false;
  }

  #nextTurn(lane: Lane): number {
    return lane.underWay < this.#concurrency
      ? Math.max(dueOf(lane), lane.nextStart)
      : Number.POSITIVE_INFINITY;
  }
}

function dueOf(lane: Lane): number {
  return lane.waiting[0]?.due ?? Number.POSITIVE_INFINITY;
}
