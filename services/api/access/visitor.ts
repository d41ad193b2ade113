import { isIP } from 'node:net';
import type { Secret } from '../../../libs/platform/settings/index.ts';
import { type Keyring, ROLES, type Role, type Session, sessionsIn } from './keyring.ts';

/** Where the monitor is, as its settings say. */
export interface Address {
  host: string;
  publicUrl: string;
  token?: Secret;
}

/** Who sent a request, as far as it shows. */
export interface Visitor {
  /** Why it is turned away, whatever else it carries. */
  refusal?: string;
  /** What it may do, if anything. */
  role?: Role;
  /** It comes straight from this machine, to a monitor that is for this machine alone, and needs no token to read. */
  isLocal: boolean;
  sessions: Session[];
}

const FORWARDING =
  /^(forwarded|via|x-(forwarded|original|envoy)-.*|(x-real|x-client|true-client|cf-connecting)-ip)$/;

const isLoopback = (name: string) => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(name);

/** By a header, or by HTTP/1.0: no browser speaks that, and it is all that shows of nginx's plain `proxy_pass`. */
function wasForwarded({ headers }: Request, httpVersion?: string): boolean {
  return httpVersion === '1.0' || [...headers.keys()].some((name) => FORWARDING.test(name));
}

/** A bearer token, or the password of any user, which is all that feed readers can send. */
function tokenOf({ headers }: Request): string | undefined {
  const [, scheme, value = ''] = /^(bearer|basic) +(\S+)$/i.exec(headers.get('authorization') ?? '') ?? [];
  if (scheme?.toLowerCase() !== 'basic') return value || undefined;
  const login = Buffer.from(value, 'base64').toString();
  return login.slice(login.indexOf(':') + 1);
}

/** Keeps other sites' pages out: those that send a request here, and those whose name was pointed here. */
function refusalOf({ url, method, headers }: Request, publicUrl: string, hasToken: boolean) {
  const { host, hostname } = new URL(url);
  const isOurs = isLoopback(hostname) || hostname === new URL(publicUrl).hostname;
  // A name can be pointed here by whoever owns it, which a number cannot.
  if (!isOurs && !hasToken && !isIP(hostname.replace(/^\[|\]$/g, '')))
    return `this monitor does not answer to the name ${hostname}; its setting publicUrl says which it has`;

  const origin = headers.get('origin');
  const isForeign = origin !== null && origin !== publicUrl && URL.parse(origin)?.host !== host;
  const isFromElsewhere = /^(cross|same)-site$/.test(headers.get('sec-fetch-site') ?? '');
  const followsLink = method === 'GET' && headers.get('sec-fetch-dest') === 'document';
  return isForeign || (isFromElsewhere && !followsLink)
    ? "another site's page may not use this monitor; its setting publicUrl says where its own is"
    : undefined;
}

/** The rules of access, for the API, the page, and what the routes for operators tell. */
export function visitorOf(
  request: Request,
  httpVersion: string | undefined,
  { host, publicUrl, token }: Address,
  keyring: Keyring,
): Visitor {
  const given = tokenOf(request);
  const byToken = given === undefined ? undefined : keyring.roleOf(given);
  const refusal = refusalOf(request, publicUrl, byToken !== undefined);
  if (refusal) return { refusal, isLocal: false, sessions: [] };

  const names = [host, new URL(publicUrl).hostname, new URL(request.url).hostname];
  const isLocal = !token && names.every(isLoopback) && !wasForwarded(request, httpVersion);
  const sessions = sessionsIn(request.headers.get('cookie') ?? '', keyring);
  const held = [byToken, ...sessions.map(({ role }) => role), isLocal && 'read'];
  return { role: ROLES.find((role) => held.includes(role)), isLocal, sessions };
}

/** A link that signs a browser in. Where a proxy may stand between, the token is in the part that is never sent. */
export function signInLink(publicUrl: string, token: Secret): string {
  const start = isLoopback(new URL(publicUrl).hostname) ? '/?' : '/sign-in#';
  return `${publicUrl}${start}token=${encodeURIComponent(token.reveal())}`;
}

/** The token in what a user pasted: such a link, or the token alone. */
export function tokenIn(pasted: string): string {
  const link = URL.parse(pasted.trim());
  return new URLSearchParams(link?.search || link?.hash.slice(1)).get('token') ?? pasted.trim();
}
