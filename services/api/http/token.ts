import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import type { Secret } from '../../../libs/settings/index.ts';

const COOKIE = 'crosswire';
const SESSION_SECONDS = 30 * 86_400;

/** In a time that does not tell how much of it is right. */
export function isSame(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}

/** As a bearer token, or as the password of any user, which is all that feed readers can send. */
export function bearsToken(c: Context, token: Secret): boolean {
  const [, scheme = '', value = ''] =
    /^(bearer|basic) +(\S+)$/i.exec(c.req.header('authorization') ?? '') ?? [];
  const isBasic = scheme.toLowerCase() === 'basic';
  return isSame(
    isBasic
      ? Buffer.from(value, 'base64')
          .toString()
          .replace(/^[^:]*:/, '')
      : value,
    token.reveal(),
  );
}

/** A session is its end, signed with the token: every copy of the API accepts it, and a new token ends it. */
function sessionUntil(end: number, token: Secret): string {
  return `${end}.${createHmac('sha256', token.reveal()).update(`session ${end}`).digest('base64url')}`;
}

export function hasSession(c: Context, token: Secret): boolean {
  const session = getCookie(c, COOKIE) ?? '';
  const end = Number.parseInt(session, 10);
  return end > Date.now() && isSame(session, sessionUntil(end, token));
}

export function startSession(c: Context, token: Secret): void {
  setCookie(c, COOKIE, sessionUntil(Date.now() + SESSION_SECONDS * 1000, token), {
    httpOnly: true,
    // Lax, so that an alert's link opens the story and not the sign-in.
    sameSite: 'Lax',
    secure: c.req.header('origin')?.startsWith('https:'),
    maxAge: SESSION_SECONDS,
  });
}

export function endSession(c: Context): void {
  deleteCookie(c, COOKIE);
}
