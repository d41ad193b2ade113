import type { z } from 'zod';

/**
 * How long a topic's records stay:
 * - `until-consumed`: work on its way from one stage to the next;
 * - `for-a-time`: history, for as long as the retention setting says;
 * - `latest-by-key`: a table, whose keys are removed by a null value.
 */
export type Keeping = 'until-consumed' | 'for-a-time' | 'latest-by-key';

/** A named stream of JSON records under text keys. The records of one key keep their order. */
export interface Topic<T = unknown> {
  /** Without the prefix. */
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodType<T>;
  readonly keep: Keeping;
  /** A public topic's records are a contract with outside programs. */
  readonly public: boolean;
  /** Its keys and values may hold a login, so a dead letter repeats neither. */
  readonly holdsSecrets?: boolean;
  /** One partition, so that all its records have one order. */
  readonly ordered?: boolean;
  /** The part of a key that picks the partition, where that is not the whole key. */
  readonly partitionKey?: (key: string) => string;
  /** The partition itself, where a key names it. */
  readonly partitionOf?: (key: string) => number;
}

export function defineTopic<T>(topic: Topic<T>): Topic<T> {
  return topic;
}
