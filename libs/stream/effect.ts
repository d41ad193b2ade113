/**
 * Work that waits on the outside world: a poll, a page, a translation, a webhook. Requests are part of the
 * task's state, so they are JSON, and move with it. Results stay in the process, and may be any value.
 */
export interface Effect<Request = unknown, Result = unknown> {
  /** Part of the store's format. No topic has the same name. */
  readonly name: string;
  /** Whether a rejected result's request holds no secret, and so goes in its dead letter, to be sent again. */
  readonly resendable?: boolean;
  /** Never set: it carries the types. */
  readonly types?: { request: Request; result: Result };
}

export function defineEffect<Request, Result>(name: string): Effect<Request, Result> {
  return { name };
}

export interface RequestOptions {
  /** The wall-clock time before which it is not performed. A drain does not wait for such a time. */
  notBefore?: number;
  /** Requests that are paced together, such as those to one host. */
  lane?: string;
}

export interface EffectResult<Request, Result> {
  request: Request;
  /** An error is a result too: whether to ask again, and when, is for the stage to say. */
  outcome: { ok: true; result: Result } | { ok: false; error: unknown };
}

export interface Performer<Request = unknown, Result = unknown> {
  readonly effect: Effect<Request, Result>;
  /** The most that one task has under way, or finished and not yet committed. */
  readonly concurrency: number;
  /** For work that always ends soon: results wait while more than half of `concurrency` is under way, to share a commit. */
  readonly gathers?: boolean;
  /** The most under way in one lane. */
  readonly laneConcurrency?: number;
  /** The least time between two starts in one lane, in milliseconds. */
  readonly laneGap?: number;
  /** Must end soon after the signal, which comes when the request is replaced or the task stops. */
  perform(request: Request, signal: AbortSignal): Promise<Result>;
}
