import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { messageOf, UsageError } from '../errors/index.ts';
import { addressesFor, isLoopback, isPrivateAddress, type Reach, reachOf } from './addresses.ts';
import { HttpFailure } from './failure.ts';

export type Resolver = (hostname: string) => Promise<string[]>;

const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

/** Look-ups share a few threads, so one answer, or failure, serves the requests that come close together. */
const LOOKUP_KEPT = 10_000;

/** Decides how each request travels, and keeps it from addresses that it may not reach. */
export class Routes {
  readonly #resolver: Resolver;
  readonly #connectTime: number | undefined;
  readonly #lookups = new Map<string, Promise<string[]>>();
  /** One for each rule, so that a connection made under one rule never serves a request under another. */
  readonly #dispatchers = new Map<string, Dispatcher>();

  constructor({
    resolver = systemResolver,
    connectTime,
  }: { resolver?: Resolver; connectTime?: number } = {}) {
    this.#resolver = resolver;
    this.#connectTime = connectTime;
  }

  /** The way to `url`, and the reach of what is found there. Without `reach`, the operator named it. */
  async to(url: URL, reach: Reach | undefined): Promise<{ dispatcher: Dispatcher; reach: Reach }> {
    const hostname = url.hostname.replace(/^\[|\]$/g, '');
    // A name that only a proxy can resolve is left to it. With no proxy, connecting reports the failure.
    const addresses = isIP(hostname) ? [hostname] : await this.#resolve(hostname).catch(() => []);
    const all = (test: (address: string) => boolean) => addresses.length > 0 && addresses.every(test);
    const direct = all(isLoopback);

    if (!reach && all(isPrivateAddress)) {
      const allows = (address: string) => addresses.includes(address);
      const dispatcher = this.#dispatcher(`only ${addresses}`, direct, allows);
      return { dispatcher, reach: reachOf(addresses, url) };
    }
    const own = addressesFor(reach ?? [], url);
    const allows = (address: string) => own.includes(address) || !isPrivateAddress(address);
    if (all((address) => !allows(address))) throw refusal(url.host, addresses);
    return { dispatcher: this.#dispatcher(`public ${own}`, direct, allows), reach: reach ?? [] };
  }

  async close(): Promise<void> {
    const dispatchers = [...this.#dispatchers.values()];
    this.#dispatchers.clear();
    await Promise.all(dispatchers.map((dispatcher) => dispatcher.destroy()));
  }

  #resolve(hostname: string): Promise<string[]> {
    let addresses = this.#lookups.get(hostname);
    if (!addresses) {
      addresses = this.#resolver(hostname);
      this.#lookups.set(hostname, addresses);
      setTimeout(() => this.#lookups.delete(hostname), LOOKUP_KEPT).unref();
    }
    return addresses;
  }

  #dispatcher(rule: string, direct: boolean, allows: (address: string) => boolean): Dispatcher {
    const key = `${direct} ${rule}`;
    let dispatcher = this.#dispatchers.get(key);
    if (!dispatcher) {
      dispatcher = openDispatcher(direct, this.#guardedLookup(allows), this.#connectTime);
      this.#dispatchers.set(key, dispatcher);
    }
    return dispatcher;
  }

  /** A socket connects to what this gives it, so the check is on the address that is really used. */
  #guardedLookup(allows: (address: string) => boolean): LookupFunction {
    return (hostname, _options, done) => {
      this.#resolve(hostname).then(
        (addresses) => {
          const allowed = addresses.filter(allows).map((address) => ({ address, family: isIP(address) }));
          done(allowed.length > 0 ? null : refusal(hostname, addresses), allowed);
        },
        (error) => done(error, []),
      );
    };
  }
}

function openDispatcher(direct: boolean, guardedLookup: LookupFunction, timeout?: number): Dispatcher {
  const options = {
    // With `autoSelectFamily`, a socket asks its look-up for a list of addresses.
    connect: { lookup: guardedLookup, autoSelectFamily: true, timeout },
    // The time limit of the whole request stands in for these.
    headersTimeout: 0,
    bodyTimeout: 0,
  };
  if (direct) return new Agent(options);
  try {
    // Many proxies refuse to tunnel to port 80.
    return new EnvHttpProxyAgent({ ...options, proxyTunnel: false });
  } catch (error) {
    throw new UsageError(`HTTP_PROXY or HTTPS_PROXY is not like http://HOST:PORT (${messageOf(error)})`);
  }
}

function refusal(host: string, [address = '']: readonly string[]): HttpFailure {
  const where = host.includes(address) ? host : `${host}, at ${address}`;
  return new HttpFailure(
    'unsafe-address',
    `a link or redirect to a private address (${where}) is not followed`,
  );
}
