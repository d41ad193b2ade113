// Prints the open stories as a line of JSON whenever they change, of all feeds or of those with the tag in TAG.
//   crosswire stories --json --brokers "$BROKERS" | node examples/current-stories.mjs
import { createInterface } from 'node:readline';
import { Kafka, logLevel } from 'kafkajs';
import { StoryTable } from './story-table.mjs';

const { BROKERS = 'localhost:9092', PREFIX = 'crosswire.', TAG } = process.env;
const topic = `${PREFIX}summaries`;
const table = new StoryTable();

function show() {
  const stories = table.current().filter(({ tags }) => !TAG || tags?.includes(TAG));
  const rows = stories.map(({ id, title, articleIds }) => ({
    id,
    title: title.en?.text,
    articles: articleIds.size,
  }));
  console.log(JSON.stringify(rows));
}

/** @type {Record<string, string>} */
let offsets = {};
for await (const line of createInterface(process.stdin)) {
  const story = JSON.parse(line);
  table.take(story);
  offsets = story.resumeAt;
}
show();

const kafka = new Kafka({ brokers: BROKERS.split(','), logLevel: logLevel.NOTHING });
const consumer = kafka.consumer({ groupId: `current-stories-${Date.now()}`, readUncommitted: false });
await consumer.connect();
await consumer.subscribe({ topic, fromBeginning: true });
await consumer.run({
  async eachBatch({ batch }) {
    for (const { value } of batch.messages) table.take(JSON.parse(String(value)).data);
    show();
  },
});
for (const [partition, offset] of Object.entries(offsets))
  consumer.seek({ topic, partition: Number(partition), offset });
