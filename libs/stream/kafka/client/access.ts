import { readFileSync } from 'node:fs';
import { createSecureContext, type SecureContextOptions } from 'node:tls';
import type { SASLOptions } from 'kafkajs';
import { messageOf, UsageError } from '../../../platform/errors/index.ts';
import type { KafkaSettings } from '../../../platform/settings/index.ts';
import type { Log } from '../../../platform/telemetry/index.ts';
import type { BrokerAddress } from './kafkajs.ts';
import { type OAuthLogin, TokenFailure } from './oauth.ts';

/** All that it takes to reach the brokers. */
export interface Access {
  seeds: BrokerAddress[];
  tls?: SecureContextOptions;
  sasl?: Exclude<SASLOptions, { mechanism: 'oauthbearer' }> | OAuthLogin;
  /** The most bytes of a batch, unpacked. */
  batchLimit: number;
  outageLimit: number;
  log: Log;
  /** After this signal, an outage is no longer waited out. */
  ending?: AbortSignal;
}

function tlsOptions(tls: KafkaSettings['kafka']['tls']): SecureContextOptions | undefined {
  if (typeof tls === 'boolean') return tls ? {} : undefined;
  try {
    const [ca, cert, key] = [tls.ca, tls.cert, tls.key].map((path) =>
      path ? readFileSync(path, 'utf8') : undefined,
    );
    const options = { ca, cert, key, passphrase: tls.passphrase?.reveal() };
    // Files that do not fit together are found out now, and not at each connection.
    createSecureContext(options);
    return options;
  } catch (error) {
    throw new UsageError(`cannot use the files in kafka.tls: ${messageOf(error)}`);
  }
}

export function accessOf({ brokers, kafka }: KafkaSettings, log: Log): Access {
  const seeds = brokers.map((address) => {
    const colon = address.lastIndexOf(':');
    return { host: address.slice(0, colon).replace(/^\[|\]$/g, ''), port: Number(address.slice(colon + 1)) };
  });
  const sasl = kafka.sasl && ({ ...kafka.sasl, password: kafka.sasl.password?.reveal() } as Access['sasl']);
  return {
    seeds,
    tls: tlsOptions(kafka.tls),
    sasl,
    batchLimit: kafka.batchLimit,
    outageLimit: kafka.outageLimit,
    log,
  };
}

/** Why a broker could not be reached or turned us away, with the setting to look at. */
export function whyRefused(error: unknown, { tls, sasl }: Access): string {
  if (error instanceof TokenFailure) return error.message;
  const message = messageOf(error).replace(/^Connection error: /, '');
  const causes: [RegExp, string][] = [
    [/ECONNREFUSED/, 'the connection was refused; is a broker listening there?'],
    [/ENOTFOUND|EAI_AGAIN/, 'its name cannot be resolved'],
    [/Connection timeout|ETIMEDOUT/, 'it did not answer in time'],
    [/does not support the requested SASL/i, `it does not offer SASL ${sasl?.mechanism}; check kafka.sasl`],
    [/not valid given the current SASL state/, 'it does not expect a login; leave out kafka.sasl'],
    [
      /Authentication failed/,
      `it refused the user name or password of ${usernameOf(sasl)}; check kafka.sasl`,
    ],
    [
      /alert .{0,30}certificate|alert unknown ca/,
      'it wants a client certificate that it trusts; check kafka.tls',
    ],
    [/altnames/, `its certificate is for another name (${message})`],
    [/certificate/, `its certificate is not trusted (${message}); name its authority in kafka.tls.ca`],
    [/before secure TLS|wrong version number/, 'it does not speak TLS on that port; check kafka.tls'],
  ];
  const known = causes.find(([pattern]) => pattern.test(message))?.[1];
  if (known) return known;
  if (!/Closed connection|ECONNRESET|EPIPE/.test(message)) return message;
  const unset = [!tls && 'TLS (kafka.tls)', !sasl && 'a login (kafka.sasl)', tls && 'a client certificate'];
  return `it closed the connection; it may be stopping, or expect ${unset.filter(Boolean).join(' or ')}`;
}

function usernameOf(sasl: Access['sasl']): string {
  return (sasl && 'username' in sasl && sasl.username) || 'its user';
}
