import { isIP } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import { UsageError } from '../../../libs/errors/index.ts';
import type { Secret } from '../../../libs/settings/index.ts';
import { refuse } from './route.ts';
import { bearsToken } from './token.ts';

interface Address {
  publicUrl?: string;
  token?: Secret;
}

const isLoopback = (name: string) => /^(localhost|127(\.\d+){3}|::1|\[::1\])$/i.test(name);

/** Throws unless the API is either out of other machines' reach, or has a token. */
export function requireToken({ host, publicUrl, token }: Address & { host: string }): void {
  const exposed = [host, ...(publicUrl ? [new URL(publicUrl).hostname] : [])].find(
    (name) => !isLoopback(name),
  );
  if (token || !exposed) return;
  throw new UsageError(
    `other machines can reach the page at ${exposed}, so it needs a token: set CROSSWIRE_TOKEN, or token in ` +
      'the configuration, to a secret such as `openssl rand -hex 24` gives',
  );
}

/** Keeps other sites' pages out: those that send a request here, and those whose name was pointed here. */
export function sameSiteOnly({ publicUrl, token }: Address & { publicUrl: string }): MiddlewareHandler {
  const publicName = new URL(publicUrl).hostname;
  return async (c, next) => {
    const { host, hostname } = new URL(c.req.url);
    const isOurs = isLoopback(hostname) || hostname === publicName;
    // A name can be pointed here by whoever owns it, which a number cannot.
    if (!isOurs && !(token && (isIP(hostname.replace(/^\[|\]$/g, '')) || bearsToken(c, token)))) {
      refuse(
        403,
        `this monitor does not answer to the name ${hostname}; its setting publicUrl says which it has`,
      );
    }

    const origin = c.req.header('origin');
    const isForeign = origin !== undefined && origin !== publicUrl && URL.parse(origin)?.host !== host;
    const isFromElsewhere = /^(cross|same)-site$/.test(c.req.header('sec-fetch-site') ?? '');
    const followsLink = c.req.method === 'GET' && c.req.header('sec-fetch-dest') === 'document';
    if (isForeign || (isFromElsewhere && !followsLink))
      refuse(403, "another site's page may not use this monitor");
    await next();
  };
}
