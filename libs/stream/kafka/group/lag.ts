import { Alarm } from '../../task/index.ts';
import {
  type Cluster,
  groupOffsets,
  idOf,
  listOffsets,
  type Offsets,
  type Partition,
} from '../client/index.ts';

/** Health checks and scrapes ask for the lag, and must be answered while the brokers are away. */
const PATIENCE = 2000;

/** How far a stage is behind, over all its copies. A transaction's marker counts as a record. */
export class Lag {
  readonly #cluster: Cluster;
  readonly #groupId: string;
  readonly #inputs: readonly Partition[];
  readonly #alarm = new Alarm();
  #known: { ends: Offsets; reported: Offsets } = { ends: {}, reported: {} };
  #asking = false;

  constructor(cluster: Cluster, groupId: string, inputs: readonly Partition[]) {
    this.#cluster = cluster;
    this.#groupId = groupId;
    this.#inputs = inputs;
  }

  /** `own` gives this copy's positions, which are fresher than its reports. */
  async measure(own: () => Offsets): Promise<number> {
    const answered = this.#alarm.sleep(PATIENCE);
    if (!this.#asking) void this.#ask();
    await answered;
    const { ends, reported } = this.#known;
    const positions = { ...reported, ...own() };
    return this.#inputs
      .map(idOf)
      .reduce((sum, id) => sum + Math.max(0, (ends[id] ?? 0) - (positions[id] ?? 0)), 0);
  }

  async #ask(): Promise<void> {
    this.#asking = true;
    try {
      const [starts, reported, ends] = await Promise.all([
        listOffsets(this.#cluster, this.#inputs, 'start'),
        groupOffsets(this.#cluster, this.#groupId, this.#inputs),
        listOffsets(this.#cluster, this.#inputs, 'stable'),
      ]);
      this.#known = { ends, reported: { ...starts, ...reported } };
    } catch {
      // The tasks meet the same trouble, and report it.
    }
    this.#asking = false;
    this.#alarm.ring();
  }
}
