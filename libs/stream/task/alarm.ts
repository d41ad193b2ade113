/** A sleep that can be cut short, for any number of sleepers. */
export class Alarm {
  readonly #sleepers = new Set<() => void>();

  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, milliseconds);
      this.#sleepers.add(wake);
    });
  }

  ring(): void {
    for (const wake of this.#sleepers) wake();
  }
}
