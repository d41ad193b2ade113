import { writeSync } from 'node:fs';

/** The variable that tells a process that it is supervised, and what became of the runs before it. */
export const ORDERS = 'SUPERVISED_BY_CROSSWIRE';

export interface Orders {
  supervisor: number;
  /** The descriptor on which it reports. */
  channel: number;
  /** How many runs in a row have ended in a hang or a crash for which nothing was blamed. */
  unexplained: number;
  careful: boolean;
  /** What each piece of work that was blamed did, by its name. */
  blamed: Record<string, string>;
}

export type Report =
  /** The main thread has turned to this piece of work, or to none. */
  | { kind: 'doing'; name: string | null }
  | { kind: 'hung' }
  /** It has been set aside, so it is blamed no longer. */
  | { kind: 'cleared'; name: string }
  /** Its input is a pipe, which a further run could not read from the start. */
  | { kind: 'unrepeatable' }
  /** It ends for a cause that may pass, and wants to be started again. */
  | { kind: 'again' };

/** Undefined in a process that is not supervised. */
export const orders: Orders | undefined = JSON.parse(process.env[ORDERS] ?? 'null') ?? undefined;

/** From any thread. It is written at once, as there may be no later. */
export function report(what: Report): void {
  try {
    if (orders) writeSync(orders.channel, `${JSON.stringify(what)}\n`);
  } catch {
    // The supervisor is gone, and the watchdog is about to end this process.
  }
}

/** Under npm one Ctrl-C arrives twice, from the terminal and from npm. Only a later one means "now". */
export const ECHO_WINDOW = 1000;
