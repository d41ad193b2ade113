// The AsyncAPI document of the public topics, and the JSON Schema of each one's records.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { topics } from '../../dist/libs/events/index.js';

const FOLDER = 'docs/generated';
const CLOUD_EVENT = 'application/cloudevents+json';

/** Actions are crosswire's own: it receives articles, and sends the rest. */
const MESSAGES = {
  articles: { name: 'article', title: 'Article', action: 'receive', key: "The article's id, or none." },
  summaries: { name: 'story-event', title: 'StoryEvent', key: "The story's id.", contentType: CLOUD_EVENT },
  alerts: { name: 'alert-event', title: 'AlertEvent', key: "The story's id.", contentType: CLOUD_EVENT },
  'dead-letters': { name: 'dead-letter', title: 'DeadLetter', key: 'The origin, as TOPIC/PARTITION/OFFSET.' },
};

/** zod holds this rule as a function, which has no JSON Schema. */
const NEEDS_TITLE_OR_TEXT = ['title', 'text'].map((field) => ({
  required: [field],
  properties: { [field]: { type: 'string', pattern: '\\S' } },
}));

function jsonSchemaOf(topic) {
  // As input, an object admits unknown fields, and so does not refuse those that a later version adds.
  const { $schema, ...schema } = z.toJSONSchema(topic.schema, {
    target: 'draft-7',
    io: 'input',
    override({ jsonSchema }) {
      if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
    },
  });
  const rules = topic === topics.articles ? { anyOf: NEEDS_TITLE_OR_TEXT } : {};
  return { $schema, title: MESSAGES[topic.name].title, ...schema, ...rules };
}

function channelOf({ name: topic, description }) {
  const { name, title, key, contentType = 'application/json' } = MESSAGES[topic];
  const message = {
    name: title,
    contentType,
    payload: { $ref: `schemas/${name}.json` },
    bindings: { kafka: { key: { type: 'string', description: key } } },
  };
  return {
    address: `{prefix}${topic}`,
    description,
    parameters: { prefix: { default: 'crosswire.', description: 'The `prefix` setting.' } },
    messages: { [title]: message },
  };
}

function operationOf({ name }) {
  return { action: MESSAGES[name].action ?? 'send', channel: { $ref: `#/channels/${name}` } };
}

export function files() {
  const { version, license } = JSON.parse(readFileSync('package.json', 'utf8'));
  const open = Object.values(topics).filter((topic) => topic.public);
  const byName = (describe) => Object.fromEntries(open.map((topic) => [topic.name, describe(topic)]));
  const document = {
    asyncapi: '3.0.0',
    info: {
      title: 'crosswire',
      version,
      description:
        'News articles in; story revisions and alerts out. Read with `isolation.level=read_committed`.',
      license: { name: license },
    },
    servers: {
      brokers: { host: '{broker}', protocol: 'kafka', variables: { broker: { default: 'localhost:9092' } } },
    },
    channels: byName(channelOf),
    operations: byName(operationOf),
  };
  const schemas = open.map((topic) => [`schemas/${MESSAGES[topic.name].name}.json`, jsonSchemaOf(topic)]);
  return Object.fromEntries(
    [['asyncapi.json', document], ...schemas].map(([path, value]) => [
      `${FOLDER}/${path}`,
      `${JSON.stringify(value, null, 2)}\n`,
    ]),
  );
}
