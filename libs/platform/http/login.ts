import { unescape as percentDecode } from 'node:querystring';

export function withoutLogin(address: string): string {
  return address.replace(/^(https?:\/\/)[^/?#]*@/, '$1');
}

export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`).toString('base64')}`;
}

/** An address that `from` led to, with its login if that stays on the same origin, or only moves to HTTPS. */
export function withLoginOf(from: URL, to: URL): URL {
  const isOwn = to.host === from.host && [from.protocol, 'https:'].includes(to.protocol);
  if (!isOwn || to.username || to.password) return to;
  return Object.assign(new URL(to), { username: from.username, password: from.password });
}
