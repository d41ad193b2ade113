import { Failure, messageOf } from '../../../platform/errors/index.ts';

/** Errors that pass by themselves, although kafkajs does not know them to. */
const PASSING = new Set(['BROKER_NOT_AVAILABLE', 'CONCURRENT_TRANSACTIONS', 'UNKNOWN']);

/** The producer's identity is no longer good: another took it, or the broker has forgotten it. */
const FENCED = new Set([
  'INVALID_PRODUCER_EPOCH',
  'INVALID_PRODUCER_ID_MAPPING',
  'INVALID_TXN_STATE',
  'OUT_OF_ORDER_SEQUENCE_NUMBER',
  'TRANSACTION_COORDINATOR_FENCED',
  'UNKNOWN_PRODUCER_ID',
]);

const OWN_TOPICS =
  "the brokers' policy refuses that. Change the setting that asks for it, such as kafka.replication or retention, or have the topics that `crosswire topics` lists made for you";

const ADVICE: Record<string, string> = {
  TOPIC_AUTHORIZATION_FAILED: '`crosswire topics` lists the ACLs that are needed',
  GROUP_AUTHORIZATION_FAILED: '`crosswire topics` lists the ACLs that are needed',
  TRANSACTIONAL_ID_AUTHORIZATION_FAILED: '`crosswire topics` lists the ACLs that are needed',
  CLUSTER_AUTHORIZATION_FAILED: '`crosswire topics` lists the ACLs that are needed',
  POLICY_VIOLATION: OWN_TOPICS,
  INVALID_CONFIG: OWN_TOPICS,
  INVALID_REPLICATION_FACTOR: 'kafka.replication cannot exceed the number of brokers',
  INVALID_SESSION_TIMEOUT:
    "kafka.sessionTimeout must be within the brokers' group.min and .max.session.timeout.ms",
  MESSAGE_TOO_LARGE: "raise the topic's max.message.bytes, and start again: nothing is lost",
};

interface Details {
  /** The protocol's name for the error. */
  type?: string;
  /** The same request may succeed later. */
  passing?: boolean;
  cause?: unknown;
}

/** A request to Kafka that failed. */
export class KafkaFailure extends Failure {
  readonly type: string | undefined;
  readonly passing: boolean;

  constructor(message: string, { type, passing = false, cause }: Details = {}) {
    super(message, { cause });
    this.type = type;
    this.passing = passing;
  }

  get fenced(): boolean {
    return FENCED.has(this.type ?? '');
  }
}

export function isKafkaError(error: unknown, ...types: string[]): boolean {
  return error instanceof KafkaFailure && types.includes(error.type ?? '');
}

/** What kafkajs threw while we tried to do `what`, as a failure that a user can act on. */
export function explain(what: string, error: unknown): KafkaFailure {
  if (error instanceof KafkaFailure) return error;
  const { type = '', retriable = false } = error as { type?: string; retriable?: boolean };
  const advice = ADVICE[type] ? `; ${ADVICE[type]}` : '';
  const passing = retriable || PASSING.has(type);
  return new KafkaFailure(`cannot ${what}: ${messageOf(error)}${advice}`, { type, passing, cause: error });
}
