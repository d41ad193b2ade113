import { createHmac, hash, randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { topics } from '../../../libs/events/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { Secret } from '../../../libs/platform/settings/index.ts';
import type { Cursor, Runtime, StoredRecord } from '../../../libs/stream/index.ts';

/** What a token allows. Whoever may change may also read. */
export const ROLES = ['change', 'read'] as const;

export type Role = (typeof ROLES)[number];

export interface TokenSettings {
  token?: Secret;
  readToken?: Secret;
}

type Entry = StoredRecord<{ token: string } | { ended: string } | null>;

const TOKEN_BYTES = 24;

/** In a time that does not tell how much of it is right. */
function isSame(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}

/** The tokens, and the sessions that were ended: what the settings give, and the rest from the topic `access`. */
export class Keyring {
  readonly #settings: TokenSettings;
  readonly #ended = new Set<string>();
  /** The tokens that were made, by key, in the order of the topic. Only the first counts. */
  #made = new Map<string, string>();
  #position: Cursor | undefined;

  constructor(settings: TokenSettings) {
    const { token, readToken } = settings;
    if (token && token.reveal() === readToken?.reveal())
      throw new UsageError('readToken is the same as token, so it could make changes: choose another');
    this.#settings = settings;
  }

  /** Undefined while none is set or stored. The one that only reads follows from the other, unless it is set. */
  tokenFor(role: Role): Secret | undefined {
    const [made] = this.#made.values();
    const token = this.#settings.token ?? (made === undefined ? undefined : new Secret(made));
    if (role === 'change') return token;
    const derived = token && createHmac('sha256', token.reveal()).update('read').digest();
    return this.#settings.readToken ?? (derived && new Secret(derived.toString('hex', 0, TOKEN_BYTES)));
  }

  roleOf(given: string): Role | undefined {
    return ROLES.find((role) => {
      const token = this.tokenFor(role);
      return token && isSame(given, token.reveal());
    });
  }

  /** Until the topic has been read, any session may have been ended. */
  mayHaveEnded(sessionId: string): boolean {
    return !this.#position || this.#ended.has(sessionId);
  }

  /** Reads the topic, and makes a token if there is none. Copies that do so at once all take the first. */
  async load(runtime: Runtime): Promise<void> {
    await this.#read(runtime);
    if (!this.tokenFor('change')) await this.renew(runtime);
  }

  /** Replaces the token that was made, and with it the sessions and the token that follow from it. */
  async renew(runtime: Runtime): Promise<void> {
    await runtime.publish(topics.access, [
      { key: `token/${randomUUID()}`, value: { token: randomBytes(TOKEN_BYTES).toString('hex') } },
      // The last goes first, so that none of those that never counted does so for a moment.
      ...[...this.#made.keys()].reverse().map((key) => ({ key, value: null })),
    ]);
    await this.#read(runtime);
  }

  /** After `load`, takes what other processes write, until the signal. */
  async follow(runtime: Runtime, signal: AbortSignal): Promise<void> {
    for await (const entry of runtime.read(topics.access, { after: this.#position, follow: true, signal }))
      this.#take(entry, this.#made);
  }

  /** Here at once, and elsewhere once it resolves. The record stays for good, so that no clock can undo it. */
  async endSession(runtime: Runtime, id: string): Promise<void> {
    this.#ended.add(id);
    await runtime.publish(topics.access, [{ key: `session/${id}`, value: { ended: id } }]);
  }

  async #read(runtime: Runtime): Promise<void> {
    const [made, position]: [Map<string, string>, Cursor] = [new Map(), {}];
    for await (const entry of runtime.read(topics.access, { follow: false })) {
      this.#take(entry, made);
      position[entry.partition] = entry.offset;
    }
    [this.#made, this.#position] = [made, position];
  }

  #take({ key, value }: Entry, made: Map<string, string>): void {
    if (value === null) made.delete(key ?? '');
    else if ('token' in value) made.set(key ?? '', value.token);
    else this.#ended.add(value.ended);
  }
}

export const SESSION_LIFE = 30 * 86_400_000;

export interface Session {
  id: string;
  role: Role;
}

/** A session is its id and its end, signed with a token: every copy of the API accepts it, and a new token ends it. */
function signed(id: string, end: number, token: Secret): string {
  const signature = createHmac('sha256', token.reveal()).update(`session ${id} ${end}`).digest('base64url');
  return `${id}.${end}.${signature}`;
}

/** The value of a cookie that allows what the token does. Nothing is stored, so a full disk locks nobody out. */
export function startSession(token: Secret): string {
  return signed(randomUUID(), Date.now() + SESSION_LIFE, token);
}

/** Those of a request's cookies that are sessions of this monitor, and have not ended. */
export function sessionsIn(header: string, keyring: Keyring): Session[] {
  return header.split(';').flatMap((pair) => {
    const [, value = ''] = pair.trim().split('=');
    const [id = '', end] = value.split('.');
    if (!(Number(end) > Date.now()) || keyring.mayHaveEnded(id)) return [];
    const role = ROLES.find((candidate) => {
      const token = keyring.tokenFor(candidate);
      return token && isSame(value, signed(id, Number(end), token));
    });
    return role ? { id, role } : [];
  });
}
