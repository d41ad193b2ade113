/**
 * Claims and shares travel as the user data of the consumer protocol, so that Kafka's own tools can show which
 * copy reads which partition.
 */
import kafkajs from 'kafkajs';
import { byTopic, type Partition } from '../client/index.ts';
import type { Claim, Share } from './shares.ts';

const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol;

const pack = (data: Claim | Share) => ({ version: 0, userData: Buffer.from(JSON.stringify(data)) });

export function writeClaim(claim: Claim, topics: string[]): Buffer {
  return MemberMetadata.encode({ ...pack(claim), topics });
}

export function readClaim(metadata: Buffer): Claim {
  return JSON.parse(String(MemberMetadata.decode(metadata)?.userData));
}

export function writeShare(share: Share, inputs: readonly Partition[]): Buffer {
  const listed = byTopic(inputs, ({ partition }) => partition).map(({ topic, partitions }) => [
    topic,
    partitions,
  ]);
  return MemberAssignment.encode({ ...pack(share), assignment: Object.fromEntries(listed) });
}

export function readShare(assignment: Buffer): Share {
  return JSON.parse(String(MemberAssignment.decode(assignment)?.userData));
}
