export interface Partition {
  /** With the prefix. */
  topic: string;
  partition: number;
}

/** An offset for each partition, under its `idOf`. As a position, it is the next offset to read. */
export type Offsets = Record<string, number>;

export const idOf = ({ topic, partition }: Partition): string => `${topic}/${partition}`;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const partitionsOf = (topic: string, count: number): Partition[] =>
  upTo(count).map((partition) => ({ topic, partition }));

export const topicsOf = (partitions: readonly Partition[]): string[] => [
  ...new Set(partitions.map(({ topic }) => topic)),
];

/** Whether each of the partitions has a position at or past its goal. */
export function hasReached(positions: Offsets, goals: Offsets, partitions: readonly Partition[]): boolean {
  return partitions.map(idOf).every((id) => (positions[id] ?? -1) >= (goals[id] ?? 0));
}

/** Partitions as the protocol lists them. */
export function byTopic<P extends Partition, Entry>(
  partitions: readonly P[],
  entry: (partition: P) => Entry,
): { topic: string; partitions: Entry[] }[] {
  return topicsOf(partitions).map((topic) => ({
    topic,
    partitions: partitions.filter((partition) => partition.topic === topic).map(entry),
  }));
}
