import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import type { FeedChecker } from '../../../libs/sources/feed-list/index.ts';
import type { Runtime } from '../../../libs/stream/index.ts';
import { type Address, type Keyring, type TokenSettings, visitorOf } from '../access/index.ts';
import type { Schedule } from '../briefings/settings.ts';
import type { Desk, DeskSettings } from '../desk/index.ts';
import type { ReadModel } from '../model/index.ts';
import type { Retries } from '../retries.ts';
import type { SideComparisons } from '../side-comparisons.ts';
import type { Translating } from '../translating.ts';
import { plainIssue, refusalOf } from '../wording.ts';

export interface ApiSettings extends Address, TokenSettings, DeskSettings {
  languages: readonly string[];
  retention: number;
  briefings?: readonly Schedule[];
}

/** What the routes work with. */
export interface Backend {
  model: ReadModel;
  desk: Desk;
  runtime: Runtime;
  settings: ApiSettings;
  keyring: Keyring;
  retries: Retries;
  translating: Translating;
  comparisons: SideComparisons;
  checkFeed: FeedChecker;
  /** Why no news gets through the stages, while that is so. */
  stalls(): Promise<string[]>;
}

export function readerOf({ settings: { languages } }: Backend, reader = languages[0] as string): string {
  if (languages.includes(reader)) return reader;
  return refuseFields([{ path: ['reader'], message: `expected one of ${languages.join(', ')}` }]);
}

/** As of now: a session may end while its request is still being answered. */
export function visitorAt({ settings, keyring }: Backend, c: Context<{ Bindings?: HttpBindings }>) {
  return visitorOf(c.req.raw, c.env?.incoming.httpVersion, settings, keyring);
}

/** What is declared of a route. Its checks and its part of the OpenAPI document both come from here. */
export interface Contract<Query = unknown, Body = unknown> {
  method: 'get' | 'post' | 'put' | 'delete';
  /** With parameters in braces, as OpenAPI writes them. */
  path: string;
  name: string;
  summary: string;
  query?: z.ZodType<Query> & z.ZodObject;
  body?: z.ZodType<Body>;
  /** The schema of its JSON, or else its media types. */
  gives: z.ZodType | string[];
  status?: 200 | 201 | 202;
  /** What other statuses mean. */
  otherwise?: Record<number, string>;
}

export interface Route extends Contract {
  answer(c: Context): Promise<Response>;
}

export function refuse(status: ContentfulStatusCode, message: string): never {
  throw new HTTPException(status, { message });
}

function refuseFields(issues: Parameters<typeof refusalOf>[0]): never {
  const refusal = refusalOf(issues);
  throw new HTTPException(400, { message: refusal.error, res: Response.json(refusal, { status: 400 }) });
}

/** `handle` gets checked input, and returns a Response or what is to be sent as JSON. */
export function route<Query, Body>({
  handle,
  ...contract
}: Contract<Query, Body> & { handle(input: { query: Query; body: Body; c: Context }): unknown }): Route {
  return {
    ...contract,
    async answer(c) {
      const query = checked(contract.query ?? z.strictObject({}), queryOf(c)) as Query;
      const body = (contract.body && checked(contract.body, await jsonOf(c))) as Body;
      const result = await handle({ query, body, c });
      return result instanceof Response ? result : c.json(result as object, contract.status ?? 200);
    },
  };
}

/** An empty parameter is one that was not given, and a repeated one is a list. */
function queryOf(c: Context): Record<string, string> {
  const given = Object.entries(c.req.queries()).map(([name, values]) => [
    name,
    values.filter(Boolean).join(','),
  ]);
  return Object.fromEntries(given.filter(([, value]) => value));
}

/** A form on another site cannot send this media type without asking first. */
async function jsonOf(c: Context): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(c.req.header('content-type') ?? '')) {
    refuse(415, 'send the body as JSON, with Content-Type: application/json');
  }
  return c.req.json().catch(() => refuse(400, 'the body is not valid JSON'));
}

function checked<T>(schema: z.ZodType<T>, given: unknown): T {
  const result = schema.safeParse(given, { error: plainIssue });
  return result.success ? result.data : refuseFields(result.error.issues);
}
