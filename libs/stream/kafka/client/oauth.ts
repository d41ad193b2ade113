import { readFile } from 'node:fs/promises';
import type { Mechanism } from 'kafkajs';
import { z } from 'zod';
import { Failure, fileProblemOf, messageOf } from '../../../platform/errors/index.ts';
import { jsonOf, post } from '../../../platform/http/index.ts';

/** Within the time that a connection has to log in. */
const TOKEN_TIME = 8000;
/** What a token is taken to last whose server does not say, in seconds. */
const ASSUMED_LIFE = 300;

/** Plain data, so that a thread can be given it. */
export interface OAuthLogin {
  mechanism: 'oauthbearer';
  tokenUrl?: string | undefined;
  username?: string | undefined;
  password?: string | undefined;
  scope?: string | undefined;
  tokenFile?: string | undefined;
  extensions?: Record<string, string> | undefined;
}

/** A token that could not be had, or that a broker turned down. Its message is whole. */
export class TokenFailure extends Failure {}

interface Token {
  value: string;
  /** By the wall clock, which goes on while the machine sleeps. */
  from: number;
  until: number;
}

const grantSchema = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().positive().catch(ASSUMED_LIFE),
});
const refusalSchema = z.object({ error: z.string().regex(/^\w{1,60}$/) });

/** The client credentials grant of RFC 6749. */
async function requestToken({
  tokenUrl = '',
  username = '',
  password = '',
  scope,
}: OAuthLogin): Promise<Token> {
  const from = Date.now();
  const login = Buffer.from([username, password].map(encodeURIComponent).join(':')).toString('base64');
  const { status, text } = await post(new URL(tokenUrl), {
    body: String(new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) })),
    headers: {
      'content-type': 'application/x-www-form-urlencoded',
      accept: 'application/json',
      authorization: `Basic ${login}`,
    },
    timeout: TOKEN_TIME,
  }).catch((error) => {
    throw new TokenFailure(`kafka.sasl.tokenUrl gave no token: ${messageOf(error)}`);
  });
  const { data: grant } = grantSchema.safeParse(jsonOf(text));
  // Renewed at half its life, so that a session which begins with it has time to run.
  if (grant) return { value: grant.access_token, from, until: from + (grant.expires_in * 1000) / 2 };
  const said = refusalSchema.safeParse(jsonOf(text)).data?.error;
  throw new TokenFailure(
    `kafka.sasl.tokenUrl gave ${username} no token: it answered with status ${status}${said ? ` (${said})` : ''}`,
  );
}

/** All of a thread's connections share one token, and one request for it. */
const tokens = new WeakMap<OAuthLogin, Promise<Token>>();

async function tokenOf(login: OAuthLogin): Promise<string> {
  if (login.tokenFile) {
    return (
      await readFile(login.tokenFile, 'utf8').catch((error) => {
        throw new TokenFailure(`cannot read kafka.sasl.tokenFile: ${fileProblemOf(error)}`);
      })
    ).trim();
  }
  const known = tokens.get(login);
  const token = await known?.catch(() => undefined);
  if (token && Date.now() >= token.from && Date.now() < token.until) return token.value;
  const latest = tokens.get(login);
  const asked = latest && latest !== known ? latest : requestToken(login);
  tokens.set(login, asked);
  return (await asked).value;
}

/** SASL OAUTHBEARER of RFC 7628. That of kafkajs does not read the answer, and so takes a refusal for success. */
export function oauthMechanism(login: OAuthLogin): Mechanism {
  return {
    mechanism: login.mechanism,
    authenticationProvider: ({ saslAuthenticate }) => ({
      async authenticate() {
        const pairs = [['auth', `Bearer ${await tokenOf(login)}`], ...Object.entries(login.extensions ?? {})];
        const message = Buffer.from(`n,,\x01${pairs.map((pair) => `${pair.join('=')}\x01`).join('')}\x01`);
        const length = Buffer.alloc(4);
        length.writeInt32BE(message.length);
        const refusal = await saslAuthenticate({
          request: { encode: () => Buffer.concat([length, message]) },
          response: { decode: (bytes) => bytes, parse: (bytes) => bytes.subarray(length.length).toString() },
        }).catch((error) => {
          if (error?.type !== 'SASL_AUTHENTICATION_FAILED') throw error;
          return messageOf(error);
        });
        if (!refusal) return;
        tokens.delete(login);
        throw new TokenFailure(`it refused the OAuth token (${refusal.slice(0, 200)}); check kafka.sasl`);
      },
    }),
  };
}
