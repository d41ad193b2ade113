import type * as Onnx from 'onnxruntime-web';

/**
 * The native build lacks Intel Macs, macOS before 14 and musl. The WebAssembly build runs the same graph anywhere,
 * more slowly. Call `disableTelemetry` before this module loads.
 */
const runtime: typeof Onnx = await import('onnxruntime-node').catch(async () => {
  const portable = await import('onnxruntime-web');
  // The pool has a thread for each core already.
  portable.env.wasm.numThreads = 1;
  return portable;
});

export const { InferenceSession, Tensor } = runtime;
export type InferenceSession = Onnx.InferenceSession;
export declare namespace InferenceSession {
  type SessionOptions = Onnx.InferenceSession.SessionOptions;
}
