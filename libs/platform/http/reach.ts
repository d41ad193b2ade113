import { isIP, isIPv6 } from 'node:net';

/**
 * Where links from some content may lead besides the public internet: the addresses and the port of the server
 * that the operator named, such as `10.0.0.5:8080`. Addresses, not a name, because whoever controls a name can
 * point it elsewhere between two requests.
 */
export type Reach = readonly string[];

const portOf = ({ port, protocol }: URL) => port || (protocol === 'https:' ? '443' : '80');

const endpoint = (address: string, port: string) => `${isIPv6(address) ? `[${address}]` : address}:${port}`;

/** The reach of the server of `url`, at these addresses. One on HTTP's own port may move to that of HTTPS. */
export function reachOf(addresses: readonly string[], url: URL): string[] {
  const ports = portOf(url) === '80' ? ['80', '443'] : [portOf(url)];
  return addresses.flatMap((address) => ports.map((port) => endpoint(address, port)));
}

/** The addresses at which the reach allows the port of `url`. An entry with no port allows none. */
export function addressesFor(reach: Reach, url: URL): string[] {
  const ending = `:${portOf(url)}`;
  return reach
    .filter((entry) => !isIP(entry) && entry.endsWith(ending))
    .map((entry) => entry.slice(0, -ending.length).replace(/^\[|\]$/g, ''));
}

/** A stored reach may have addresses with no port. They get that of the feed's address, and no other. */
export function withPorts(reach: Reach, feed: string): string[] {
  const url = URL.parse(feed);
  return reach.flatMap((entry) => (isIP(entry) && url ? reachOf([entry], url) : entry));
}
