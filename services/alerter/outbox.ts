import { messageOf } from '../../libs/errors/index.ts';
import type { AlertEvent } from '../../libs/events/index.ts';
import { formatDuration } from '../../libs/settings/index.ts';
import type { Table } from '../../libs/state/index.ts';
import type { EffectResult, Input, Task } from '../../libs/stream/index.ts';
import { type Delivery, deliver } from './destinations/courier.ts';
import { Refusal } from './destinations/send.ts';
import type { Reporter } from './reporter.ts';

const FIRST_RETRY = 5000;
const LONGEST_BACK_OFF = 600_000;
const LONGEST_RETRY_AFTER = 3_600_000;

interface Waiting extends Delivery {
  failures: number;
}

/** Alerts on their way to destinations: each is tried until it is accepted, or is old enough to give up on. */
export class Outbox {
  readonly #task: Task;
  readonly #waiting: Table<Waiting>;
  readonly #giveUpAfter: number;
  readonly #reporter: Reporter;

  constructor(task: Task, giveUpAfter: number, reporter: Reporter) {
    this.#task = task;
    this.#waiting = task.state.table('outbox');
    this.#giveUpAfter = giveUpAfter;
    this.#reporter = reporter;
    // A restart may well be the mending of what was wrong, so nothing keeps to its back-off.
    const left = [...this.#waiting.entries()].map(([, waiting]) => waiting);
    for (const waiting of left) this.#schedule({ ...waiting, failures: 0 }, 0);
    task.afterCommit(() => reporter.resumed(left.map(({ destination }) => destination)));
  }

  add(event: AlertEvent, destination: string): void {
    this.#schedule({ destination, event, failures: 0 }, 0);
    this.#task.afterCommit(() => this.#reporter.queued(destination));
  }

  settle(input: Input<EffectResult<Delivery, void>> & { key: string }): void {
    const { request, outcome } = input.value;
    const { destination, event } = request;
    const failures = this.#waiting.get(input.key)?.failures ?? 0;
    this.#waiting.delete(input.key);
    if (outcome.ok) {
      this.#task.afterCommit(() => this.#reporter.delivered(destination));
      return;
    }
    const cause = messageOf(outcome.error);
    this.#task.afterCommit(() => this.#reporter.failed(destination, cause));
    if (this.#task.now() - Date.parse(event.time) >= this.#giveUpAfter) {
      const waited = formatDuration(this.#giveUpAfter);
      this.#task.reject(
        input,
        `not delivered to ${destination} in ${waited} (delivery.giveUpAfter): ${cause}`,
      );
      this.#task.afterCommit(() => this.#reporter.gaveUp(destination));
      return;
    }
    const backOff = Math.min(FIRST_RETRY * 2 ** failures, LONGEST_BACK_OFF);
    const asked =
      outcome.error instanceof Refusal ? Math.min(outcome.error.wait ?? 0, LONGEST_RETRY_AFTER) : 0;
    this.#schedule({ destination, event, failures: failures + 1 }, Math.max(backOff, asked));
  }

  #schedule(waiting: Waiting, delay: number): void {
    const { destination, event } = waiting;
    const id = `${event.time} ${event.id} ${JSON.stringify(destination)}`;
    this.#waiting.set(id, waiting);
    this.#task.request(
      deliver,
      id,
      { destination, event },
      { lane: destination, notBefore: this.#task.now() + delay },
    );
  }
}
