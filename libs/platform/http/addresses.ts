import { BlockList, isIP, isIPv4, isIPv6 } from 'node:net';

function ranges(...subnets: string[]): BlockList {
  const list = new BlockList();
  for (const subnet of subnets) {
    const [address = '', length] = subnet.split('/');
    list.addSubnet(address, Number(length), isIPv4(address) ? 'ipv4' : 'ipv6');
  }
  return list;
}

/** What IANA's special-purpose registries do not call globally reachable, and multicast. */
const SPECIAL_IPV4 = ranges(
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.0.2.0/24',
  '192.88.99.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '198.51.100.0/24',
  '203.0.113.0/24',
  '224.0.0.0/3',
);
const GLOBAL_IPV6 = ranges('2000::/3');
const SPECIAL_IPV6 = ranges('2001::/23', '2001:db8::/32', '2002::/16', '3fff::/20');
/** IPv4-mapped and NAT64 addresses, which lead to the IPv4 address in their last 32 bits. */
const CARRIES_IPV4 = ranges('::ffff:0:0/96', '64:ff9b::/96');

function carriedIpv4(address: string): string {
  const groups = new URL(`http://[${address}]`).hostname.slice(1, -1).split(':').slice(-2);
  return groups
    .map((group) => Number.parseInt(group || '0', 16))
    .flatMap((bits) => [bits >> 8, bits & 255])
    .join('.');
}

/** Whether an IP address is anything but an ordinary one on the public internet. */
export function isPrivateAddress(address: string): boolean {
  if (isIPv4(address)) return SPECIAL_IPV4.check(address);
  if (!isIPv6(address) || address.includes('%')) return true;
  if (CARRIES_IPV4.check(address, 'ipv6')) return isPrivateAddress(carriedIpv4(address));
  return !GLOBAL_IPV6.check(address, 'ipv6') || SPECIAL_IPV6.check(address, 'ipv6');
}

export function isLoopback(address: string): boolean {
  return address === '::1' || address.startsWith('127.');
}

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
