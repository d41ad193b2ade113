import { createHmac, randomUUID } from 'node:crypto';
import type { Secret } from '../../../libs/platform/settings/index.ts';
import { isSame, type Keyring, ROLES, type Role } from './keyring.ts';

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
