import { isUtf8 } from 'node:buffer';
import type { Topic } from '../../events/index.ts';
import { formatBytes } from '../../platform/settings/index.ts';
import type { Output, RawRecord } from '../task/index.ts';
import { type KafkaRecord, murmur2, type Outgoing } from './client/index.ts';

/** Whatever a stage makes of a record this long still fits a topic, so no record can stop the stream. */
const MAX_PUBLIC_BYTES = 2_000_000;

const decoder = new TextDecoder();

/** On the partition that Java's client would pick for the key. */
export function toOutgoing({ topic, key, value }: Output, prefix: string, partitions: number): Outgoing {
  const hash = topic.partitionOf?.(key) ?? murmur2(topic.partitionKey?.(key) ?? key) & 0x7fffffff;
  const headers = topic.contentType ? { 'content-type': topic.contentType } : undefined;
  return {
    topic: prefix + topic.name,
    partition: topic.ordered ? 0 : hash % partitions,
    key,
    value,
    headers,
  };
}

function problemOf(topic: Topic, { key, value }: KafkaRecord): string | undefined {
  const bytes = (key?.length ?? 0) + (value?.length ?? 0);
  if (topic.public && bytes > MAX_PUBLIC_BYTES) {
    return `the record has ${formatBytes(bytes)}, and the most is ${formatBytes(MAX_PUBLIC_BYTES)}`;
  }
  return value && !isUtf8(value) ? 'not UTF-8' : undefined;
}

export function toRaw(topic: Topic, record: KafkaRecord): RawRecord {
  const { partition, offset, key, value, time } = record;
  return {
    topic: topic.name,
    partition,
    offset: String(offset),
    key: key?.toString() ?? null,
    value: value && decoder.decode(value),
    time,
    problem: record.problem ?? problemOf(topic, record),
  };
}
