import { z } from 'zod';
import {
  alertEventSchema,
  claimSchema,
  figureSchema,
  quoteSchema,
  storyEventSchema,
} from '../../../libs/events/index.ts';
import { feedRowSchema } from '../../../libs/sources/feed-list/index.ts';
import type { Visitor } from '../access/index.ts';
import * as following from '../following.ts';
import * as shapes from '../shapes.ts';
import type { Contract } from './route.ts';
import { acceptedSchema } from './routes/corrections.ts';
import { checkedFeedSchema, feedListSchema } from './routes/feeds.ts';

const NAMES = new Map<z.ZodType, string>([
  [shapes.fullStorySchema, 'Story'],
  [shapes.listedStorySchema, 'ListedStory'],
  [shapes.storyPageSchema, 'StoryPage'],
  [shapes.revisionSchema, 'Revision'],
  [shapes.revisionPageSchema, 'RevisionPage'],
  [shapes.alertPageSchema, 'AlertPage'],
  [shapes.letterSchema, 'DeadLetter'],
  [shapes.letterListSchema, 'DeadLetterList'],
  [shapes.overviewSchema, 'Overview'],
  [shapes.refusalSchema, 'Refusal'],
  [following.facetsSchema, 'Facets'],
  [following.entityListSchema, 'EntityList'],
  [following.fullEntitySchema, 'Entity'],
  [following.listedWatchSchema, 'ListedWatch'],
  [following.fullWatchSchema, 'Watch'],
  [following.watchListSchema, 'WatchList'],
  [following.previewSchema, 'Preview'],
  [following.muteListSchema, 'MuteList'],
  [quoteSchema, 'Quote'],
  [claimSchema, 'Claim'],
  [figureSchema, 'Figure'],
  [storyEventSchema, 'StoryEvent'],
  [alertEventSchema, 'AlertEvent'],
  [feedRowSchema, 'Feed'],
  [feedListSchema, 'FeedList'],
  [checkedFeedSchema, 'FeedCheck'],
  [shapes.sideComparisonSchema, 'SideComparison'],
  [acceptedSchema, 'Accepted'],
]);

const WITH_TOKEN = [{ token: [] }];

const uri = (name: string) => `#/components/schemas/${name}`;
const json = (schema: object) => ({ 'application/json': { schema } });

function components(): Record<string, object> {
  const registry = z.registry<{ id: string }>();
  for (const [schema, id] of NAMES) registry.add(schema, { id });
  // As input, an object may have further fields: later versions may add some.
  const { schemas } = z.toJSONSchema(registry, { uri, io: 'input' });
  return Object.fromEntries(
    Object.entries(schemas).map(([name, { $id, $schema, ...schema }]) => [name, schema]),
  );
}

function inline(schema: z.ZodType) {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

function contentOf(gives: Contract['gives']) {
  if (Array.isArray(gives))
    return Object.fromEntries(gives.map((type) => [type, { schema: { type: 'string' } }]));
  const name = NAMES.get(gives);
  return json(name ? { $ref: uri(name) } : inline(gives));
}

function parametersOf({ path, query }: Contract): object[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const { properties = {}, required = [] } = inline(query ?? z.object());
  return [
    ...inPath.map((name) => ({ name, in: 'path', required: true, schema: { type: 'string' } })),
    ...Object.entries(properties).map(([name, property]) => {
      const { description, ...schema } = property as { description?: string };
      return { name, in: 'query', description, required: required.includes(name), schema };
    }),
  ];
}

function operationOf(contract: Contract) {
  const { method, name, summary, body, gives, status = 200, otherwise = {} } = contract;
  const refusal = (description: string) => ({ description, content: contentOf(shapes.refusalSchema) });
  const others = Object.entries(otherwise).map(([code, description]) => [
    code,
    Number(code) < 400 ? { description } : refusal(description),
  ]);
  return {
    operationId: name,
    summary,
    security: method === 'get' ? undefined : WITH_TOKEN,
    parameters: parametersOf(contract),
    requestBody: body && { required: true, content: json(inline(body)) },
    responses: {
      [status]: { description: summary, content: contentOf(gives) },
      ...Object.fromEntries(others),
      default: refusal('The request was refused, or could not be answered.'),
    },
  };
}

export function openApiDocument(
  contracts: readonly Contract[],
  publicUrl: string,
  { isLocal }: Visitor,
): object {
  const paths: Record<string, object> = {};
  for (const contract of contracts) {
    paths[contract.path] = { ...paths[contract.path], [contract.method]: operationOf(contract) };
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'crosswire',
      version: '1',
      description: 'Stories across languages, with their alerts and feeds.',
    },
    servers: [{ url: publicUrl }],
    security: isLocal ? [] : WITH_TOKEN,
    paths,
    components: { schemas: components(), securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
