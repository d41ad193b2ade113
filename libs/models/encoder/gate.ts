const SHUT = 0;
const INSIDE = 1;

/** A worker that has died inside never leaves. */
const LONGEST_WAIT = 10_000;

/**
 * Keeps workers out of ONNX Runtime while the process exits. Node.js ends its threads by force then, and the
 * runtime aborts the process if it is at work in one of them.
 */
export type Gate = Int32Array;

export function createGate(): Gate {
  return new Int32Array(new SharedArrayBuffer(8));
}

/** For a worker: runs a call to the runtime, or never returns if the gate is shut. */
export async function through<T>(gate: Gate, call: () => Promise<T>): Promise<T> {
  Atomics.add(gate, INSIDE, 1);
  try {
    if (Atomics.load(gate, SHUT) === 0) return await call();
  } finally {
    Atomics.sub(gate, INSIDE, 1);
    Atomics.notify(gate, INSIDE);
  }
  return new Promise(() => {});
}

/** For the main thread: blocks until no worker is inside. */
export function shut(gate: Gate): void {
  Atomics.store(gate, SHUT, 1);
  for (let inside = Atomics.load(gate, INSIDE); inside > 0; inside = Atomics.load(gate, INSIDE)) {
    if (Atomics.wait(gate, INSIDE, inside, LONGEST_WAIT) === 'timed-out') return;
  }
}
