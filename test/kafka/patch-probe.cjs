// Uses the kafkajs in the given folder as any program would, and prints what came of it.
const [folder, broker, topic] = process.argv.slice(2);
const { Kafka, logLevel } = require(folder);

const kafka = new Kafka({ brokers: [broker], logLevel: logLevel.NOTHING, connectionTimeout: 30_000 });

function report(outcome) {
  process.stdout.write(JSON.stringify(outcome), () => process.exit());
}

/** The values up to `last`, fetching a batch at a time or not, as the topic's name says. */
async function consume() {
  const maxBytesPerPartition = topic.endsWith('singly') ? 1 : 2 ** 20;
  const consumer = kafka.consumer({
    groupId: `${topic}-${process.pid}`,
    maxBytesPerPartition,
    maxWaitTimeInMs: 50,
  });
  const values = new Set();
  let fetches = 0;
  consumer.on(consumer.events.FETCH, () => ++fetches === 100 && report('stalled'));
  consumer.on(consumer.events.CRASH, ({ payload }) => report(payload.error.message));
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({
    async eachBatch({ batch }) {
      for (const { value } of batch.messages) values.add(String(value));
      if (values.has('last')) report([...values]);
    },
  });
}

/** Whether a connected client with nothing to do keeps setting timers. */
async function idle() {
  await kafka.admin().listTopics();
  const original = setTimeout;
  let timers = 0;
  globalThis.setTimeout = (...args) => ++timers && original(...args);
  for (let turn = 0; turn < 20; turn++) await new Promise((resolve) => original(resolve, 10));
  report(timers > 5 ? 'spinning' : 'at rest');
}

(topic ? consume() : idle()).catch((error) => report(error.message));
