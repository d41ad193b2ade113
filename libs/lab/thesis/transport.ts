/**
 * Solves transport problems exactly, by successive shortest paths. A story poses tens of thousands of small
 * ones, so the solver keeps its memory from one to the next.
 */
export class Transport {
  /** For the caller to fill: a row for each supplier, a column for each taker. None is negative. */
  readonly costs: Float64Array;
  /** The cheapest way to move what has been sent so far. */
  readonly #flows: Float64Array;
  readonly #needs: Float64Array;
  /** Dual prices: a route costs at least its two ends' prices, and exactly that where goods flow. */
  readonly #supplierPrices: Float64Array;
  readonly #takerPrices: Float64Array;
  /** The last search: how far each end is, and from which end it was reached. */
  readonly #supplierDistances: Float64Array;
  readonly #takerDistances: Float64Array;
  readonly #viaTaker: Int32Array;
  readonly #viaSupplier: Int32Array;
  /** The first `#unsettled` of these are the takers to which a shorter path may yet be found. */
  readonly #queue: Int32Array;
  #unsettled = 0;
  #takers = 0;

  /** For problems with at most `most` suppliers and as many takers. */
  constructor(most: number) {
    this.costs = new Float64Array(most * most);
    this.#flows = new Float64Array(most * most);
    this.#needs = new Float64Array(most);
    this.#supplierPrices = new Float64Array(most);
    this.#takerPrices = new Float64Array(most);
    this.#supplierDistances = new Float64Array(most);
    this.#takerDistances = new Float64Array(most);
    this.#viaTaker = new Int32Array(most);
    this.#viaSupplier = new Int32Array(most);
    this.#queue = new Int32Array(most);
  }

  /** The least total cost of moving `supply` onto `demand`. Both hold whole numbers, with the same sum. */
  leastCost(supply: readonly number[], demand: readonly number[]): number {
    const routes = supply.length * demand.length;
    this.#takers = demand.length;
    this.#needs.set(demand);
    this.#flows.fill(0, 0, routes);
    this.#supplierPrices.fill(0);
    this.#takerPrices.fill(0);
    for (const [supplier, amount] of supply.entries()) {
      for (let left = amount; left > 0; ) left -= this.#send(supplier, this.#nearestInNeed(supplier), left);
    }
    let total = 0;
    for (let route = 0; route < routes; route++) total += at(this.#flows, route) * at(this.costs, route);
    return total;
  }

  /** Dijkstra's search, forward along any route and backward along those that carry goods. */
  #nearestInNeed(source: number): number {
    const [takers, flows, reached, queue] = [this.#takers, this.#flows, this.#supplierDistances, this.#queue];
    for (let supplier = 0; supplier < source; supplier++) reached[supplier] = Infinity;
    for (let taker = 0; taker < takers; taker++) {
      this.#takerDistances[taker] = Infinity;
      queue[taker] = taker;
    }
    this.#unsettled = takers;
    this.#reach(source, 0);
    while (this.#unsettled > 0) {
      const nearest = this.#settleNearest();
      const distance = at(this.#takerDistances, nearest);
      if (at(this.#needs, nearest) > 0) {
        this.#reprice(source, distance);
        return nearest;
      }
      // Suppliers take their turns in order, so those after the source have sent nothing yet.
      for (let supplier = 0; supplier < source; supplier++) {
        if (at(flows, supplier * takers + nearest) === 0 || at(reached, supplier) !== Infinity) continue;
        this.#viaTaker[supplier] = nearest;
        this.#reach(supplier, distance);
      }
    }
    throw new RangeError('the supply exceeds the demand');
  }

  #settleNearest(): number {
    const queue = this.#queue;
    const distances = this.#takerDistances;
    let best = 0;
    let least = Infinity;
    for (let place = 0; place < this.#unsettled; place++) {
      const distance = at(distances, queue[place] as number);
      if (distance < least) {
        best = place;
        least = distance;
      }
    }
    const nearest = queue[best] as number;
    queue[best] = queue[--this.#unsettled] as number;
    return nearest;
  }

  #reach(supplier: number, distance: number): void {
    const { costs } = this;
    const row = supplier * this.#takers;
    const start = distance - at(this.#supplierPrices, supplier);
    this.#supplierDistances[supplier] = distance;
    for (let place = 0; place < this.#unsettled; place++) {
      const taker = this.#queue[place] as number;
      const through = start + at(costs, row + taker) - at(this.#takerPrices, taker);
      if (through < at(this.#takerDistances, taker)) {
        this.#takerDistances[taker] = through;
        this.#viaSupplier[taker] = supplier;
      }
    }
  }

  #reprice(source: number, radius: number): void {
    for (let supplier = 0; supplier <= source; supplier++) {
      const slack = radius - at(this.#supplierDistances, supplier);
      if (slack > 0) this.#supplierPrices[supplier] = at(this.#supplierPrices, supplier) + slack;
    }
    for (let taker = 0; taker < this.#takers; taker++) {
      const slack = radius - at(this.#takerDistances, taker);
      if (slack > 0) this.#takerPrices[taker] = at(this.#takerPrices, taker) - slack;
    }
  }

  /** Sends as much of `most` as the path just found can take, and says how much that was. */
  #send(source: number, target: number, most: number): number {
    const flows = this.#flows;
    let amount = Math.min(most, at(this.#needs, target));
    for (let supplier = this.#viaSupplier[target] as number; supplier !== source; ) {
      const taker = this.#viaTaker[supplier] as number;
      amount = Math.min(amount, at(flows, supplier * this.#takers + taker));
      supplier = this.#viaSupplier[taker] as number;
    }
    this.#needs[target] = at(this.#needs, target) - amount;
    for (let taker = target; ; ) {
      const supplier = this.#viaSupplier[taker] as number;
      const row = supplier * this.#takers;
      flows[row + taker] = at(flows, row + taker) + amount;
      if (supplier === source) return amount;
      taker = this.#viaTaker[supplier] as number;
      flows[row + taker] = at(flows, row + taker) - amount;
    }
  }
}

function at(values: Float64Array, index: number): number {
  return values[index] as number;
}
