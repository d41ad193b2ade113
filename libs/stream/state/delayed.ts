/** A reading that counts only some time after it was taken. It is plain data, so that it can be stored. */
export interface Delayed {
  /** Absent until the first wait is over. */
  settled?: number | undefined;
  pending?: { value: number; at: number } | undefined;
}

/**
 * Takes a reading at the time `at`. It settles between one and two waits later, and is dropped if time runs back
 * before then. So what a clock showed for a moment never counts, however wrong it was.
 */
export function delay({ settled, pending }: Delayed, value: number, at: number, wait: number): Delayed {
  if (!pending || at < pending.at - wait) {
    return { settled: settled === undefined ? undefined : Math.min(settled, value), pending: { value, at } };
  }
  return at - pending.at < wait ? { settled, pending } : { settled: pending.value, pending: { value, at } };
}
