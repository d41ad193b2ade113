import { isMainThread } from 'node:worker_threads';

const SWITCH = 'ORT_DISABLE_TELEMETRY';

/**
 * Call this before ONNX Runtime loads, or it reports to Microsoft. It reads its switch from the environment of the
 * process, which only the main thread can change: a worker's `process.env` is a copy.
 */
export async function disableTelemetry(): Promise<void> {
  process.env[SWITCH] = '1';
  if (!isMainThread) await onMainThread(`process.env.${SWITCH} = '1'`);
}

/** For a program that uses the library from a worker. The session is within the process, and opens no port. */
async function onMainThread(expression: string): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connectToMainThread();
  // Waiting for the answer does not keep a thread alive.
  const alive = setInterval(() => {}, 1000);
  try {
    await session.post('Runtime.evaluate', { expression });
  } finally {
    clearInterval(alive);
    session.disconnect();
  }
}
