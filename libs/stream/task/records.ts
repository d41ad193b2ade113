import { type DeadLetter, describeIssues, type Topic, topics, toTime } from '../../events/index.ts';
import { messageOf } from '../../platform/errors/index.ts';
import type { Stage } from '../stage.ts';

/** Enough to spread the cost of a commit, and little enough that a step takes about a second. */
const DEFAULT_BATCH_SIZE = 128;
/** A dead letter must fit a broker's default limit of 1 MB, however its value is escaped. */
const MAX_DEAD_BYTES = 900_000;
const TRUNCATED_LENGTH = 100_000;
const MAX_DEAD_FIELD = 2000;

/** A record as a runtime holds it. */
export interface RawRecord {
  /** Without the prefix. */
  topic: string;
  partition: number;
  offset: string;
  key: string | null;
  /** Null removes the key from a `latest-by-key` topic. */
  value: string | null;
  time: number;
  /** Why the runtime could not read it, in which case `value` is only a likeness. */
  problem?: string;
}

/** A record on its way to a topic. */
export interface Output {
  topic: Topic;
  key: string;
  value: string | null;
}

export function batchSizeOf(stage: Stage): number {
  return stage.batchSize ?? DEFAULT_BATCH_SIZE;
}

export function encode<T>(topic: Topic<T>, key: string, value: T): Output {
  return { topic, key, value: value === null ? null : JSON.stringify(value) };
}

export function decode<T>(topic: Topic<T>, text: string | null): { value: T } | { problem: string } {
  let parsed: unknown;
  try {
    parsed = text === null ? null : JSON.parse(text);
  } catch (error) {
    return { problem: `not JSON: ${messageOf(error)}` };
  }
  const checked = topic.schema.safeParse(parsed);
  return checked.success ? { value: checked.data } : { problem: describeIssues(checked.error) };
}

/** For a dead letter that was sent again, the record that it holds; else the record itself. */
export function asSent(record: RawRecord): RawRecord {
  const decoded = record.topic === topics.resent.name ? decode(topics.resent, record.value) : undefined;
  if (!decoded || 'problem' in decoded) return record;
  const { origin, key, value } = decoded.value;
  return { ...origin, key, value, time: record.time };
}

export function deadLetter(
  stage: string,
  record: RawRecord,
  cause: string,
  now: number,
  resendable: boolean,
): DeadLetter {
  const { topic, partition, offset, key, value } = record;
  const truncated = Buffer.byteLength(JSON.stringify(value)) > MAX_DEAD_BYTES;
  return {
    stage,
    cause: cause.slice(0, MAX_DEAD_FIELD),
    time: toTime(now),
    origin: { topic, partition, offset },
    key: key?.slice(0, MAX_DEAD_FIELD) ?? null,
    value: value && truncated ? value.slice(0, TRUNCATED_LENGTH) : value,
    truncated,
    resendable: resendable && !truncated && !record.problem && (key?.length ?? 0) <= MAX_DEAD_FIELD,
  };
}
