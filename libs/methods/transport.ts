/**
 * The least total cost of moving `supply` onto `demand`, found exactly by successive shortest paths.
 * Both hold whole numbers with the same sum. `costs` has a row for each supplier, and none is negative.
 */
export function transportCost(
  supply: readonly number[],
  demand: readonly number[],
  costs: Float64Array,
): number {
  const plan = new Plan(supply.length, demand, costs);
  for (const [supplier, amount] of supply.entries()) {
    for (let left = amount; left > 0; ) left -= plan.send(supplier, plan.nearestInNeed(supplier), left);
  }
  return plan.cost();
}

/** Flows that are the cheapest way to move what has been sent so far. */
class Plan {
  readonly #costs: Float64Array;
  readonly #flows: number[];
  readonly #needs: number[];
  /** Dual prices: a route costs at least its two ends' prices, and exactly that where goods flow. */
  readonly #supplierPrices: number[];
  readonly #takerPrices: number[];
  /** The last search: how far each end is, and from which end it was reached. */
  readonly #supplierDistances: number[];
  readonly #takerDistances: number[];
  readonly #viaTaker: number[];
  readonly #viaSupplier: number[];
  readonly #settled: boolean[];

  constructor(suppliers: number, demand: readonly number[], costs: Float64Array) {
    const zeros = (length: number) => new Array<number>(length).fill(0);
    this.#costs = costs;
    this.#flows = zeros(suppliers * demand.length);
    this.#needs = [...demand];
    this.#supplierPrices = zeros(suppliers);
    this.#takerPrices = zeros(demand.length);
    this.#supplierDistances = zeros(suppliers);
    this.#takerDistances = zeros(demand.length);
    this.#viaTaker = zeros(suppliers);
    this.#viaSupplier = zeros(demand.length);
    this.#settled = demand.map(() => false);
  }

  /** Dijkstra's search, forward along any route and backward along those that carry goods. */
  nearestInNeed(source: number): number {
    const takers = this.#needs.length;
    this.#supplierDistances.fill(Infinity);
    this.#takerDistances.fill(Infinity);
    this.#settled.fill(false);
    this.#reach(source, 0);
    for (;;) {
      let nearest = 0;
      let distance = Infinity;
      for (let taker = 0; taker < takers; taker++) {
        const candidate = this.#takerDistances[taker] ?? 0;
        if (candidate < distance && !this.#settled[taker]) {
          nearest = taker;
          distance = candidate;
        }
      }
      if (distance === Infinity)
        throw new RangeError('the supply exceeds the demand, or a cost is not finite');
      if (this.#needs[nearest]) {
        this.#reprice(distance);
        return nearest;
      }
      this.#settled[nearest] = true;
      for (let supplier = 0; supplier < this.#viaTaker.length; supplier++) {
        if (!this.#flows[supplier * takers + nearest] || this.#supplierDistances[supplier] !== Infinity)
          continue;
        this.#viaTaker[supplier] = nearest;
        this.#reach(supplier, distance);
      }
    }
  }

  #reach(supplier: number, distance: number): void {
    const takers = this.#needs.length;
    const start = distance - (this.#supplierPrices[supplier] ?? 0);
    this.#supplierDistances[supplier] = distance;
    for (let taker = 0; taker < takers; taker++) {
      const through = start + (this.#costs[supplier * takers + taker] ?? 0) - (this.#takerPrices[taker] ?? 0);
      if (through < (this.#takerDistances[taker] ?? 0) && !this.#settled[taker]) {
        this.#takerDistances[taker] = through;
        this.#viaSupplier[taker] = supplier;
      }
    }
  }

  #reprice(radius: number): void {
    for (let at = 0; at < this.#supplierPrices.length; at++) {
      const slack = Math.max(0, radius - (this.#supplierDistances[at] ?? 0));
      this.#supplierPrices[at] = (this.#supplierPrices[at] ?? 0) + slack;
    }
    for (let at = 0; at < this.#takerPrices.length; at++) {
      const slack = Math.max(0, radius - (this.#takerDistances[at] ?? 0));
      this.#takerPrices[at] = (this.#takerPrices[at] ?? 0) - slack;
    }
  }

  /** Sends as much of `most` as the path just found can take, and says how much that was. */
  send(source: number, target: number, most: number): number {
    const takers = this.#needs.length;
    const forward: number[] = [];
    const backward: number[] = [];
    for (let taker = target; ; ) {
      const supplier = this.#viaSupplier[taker] ?? source;
      forward.push(supplier * takers + taker);
      if (supplier === source) break;
      taker = this.#viaTaker[supplier] ?? 0;
      backward.push(supplier * takers + taker);
    }
    let amount = Math.min(most, this.#needs[target] ?? 0);
    for (const route of backward) amount = Math.min(amount, this.#flows[route] ?? 0);
    for (const route of forward) this.#flows[route] = (this.#flows[route] ?? 0) + amount;
    for (const route of backward) this.#flows[route] = (this.#flows[route] ?? 0) - amount;
    this.#needs[target] = (this.#needs[target] ?? 0) - amount;
    return amount;
  }

  cost(): number {
    return this.#flows.reduce((sum, flow, route) => sum + flow * (this.#costs[route] ?? 0), 0);
  }
}
