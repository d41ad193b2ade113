import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { Runtime } from '../../../libs/stream/index.ts';
import { type Address, type Keyring, type TokenSettings, visitorOf } from '../access/index.ts';
import type { ReadModel } from '../model/index.ts';
import type { Troubles } from '../troubles.ts';

export interface ApiSettings extends Address, TokenSettings {
  languages: readonly string[];
  retention: number;
}

/** What the routes work with. */
export interface Desk {
  model: ReadModel;
  runtime: Runtime;
  settings: ApiSettings;
  keyring: Keyring;
  troubles: Troubles;
}

/** As of now: a session may end while its request is still being answered. */
export function visitorAt({ settings, keyring }: Desk, c: Context<{ Bindings?: HttpBindings }>) {
  return visitorOf(c.req.raw, c.env?.incoming.httpVersion, settings, keyring);
}
