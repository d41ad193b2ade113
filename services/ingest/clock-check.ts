/** A wrong zone, or a cache that does not tell its age, puts two clocks apart by less than this. */
const MOST_APART = 86_400_000;

/** Checks this machine's clock against those of the feeds' servers. */
export class ClockCheck {
  /** When each host last agreed with it. */
  readonly #agreed = new Map<string | undefined, number>();

  /** The time by which an answer's items are judged: the server's, if ours is far off and no other host vouches for it. */
  timeOf({ answered, serverTime }: { answered: string; serverTime?: number }, now: number): number {
    if (serverTime === undefined) return now;
    const host = URL.parse(answered)?.host;
    const isNear = (time: number) => Math.abs(time - now) <= MOST_APART;
    if (isNear(serverTime)) this.#agreed.set(host, now);
    else this.#agreed.delete(host);
    return [...this.#agreed.values()].some(isNear) ? now : serverTime;
  }
}
