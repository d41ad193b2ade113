import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { UsageError } from '../../platform/errors/index.ts';
import { isFile, pathOf } from '../feeds/index.ts';
import { maskedAddress, mistypedAddress } from '../keys/index.ts';

/** A host with a dot or a port, as people type it without a scheme. */
const BARE_HOST = /^(localhost|[\p{L}\d-]+(\.[\p{L}\d-]+)+)(:\d+)?([/?]|$)/u;
const LOCAL_HOST = /^(localhost|[\d.]+)([:/?]|$)/;
/** So that a mistyped file name is reported as such, and not looked up as a host. */
const FILE_NAME = /^[^/]*\.(xml|rss|atom|rdf|json|jsonl|opml|txt|csv|tsv|xlsx|lst|list|html?|ya?ml|gz)$/i;

/** What an operator typed, as an `http:`, `https:` or `file:` address. Throws a UsageError for any other. */
export function toAddress(typed: string): string {
  const text = typed
    .trim()
    .replace(/^feed:(?=http)/i, '')
    .replace(/^feed:/i, 'http:');
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(text)) return checked(text);
  if (!BARE_HOST.test(text) || FILE_NAME.test(text) || existsSync(text.split('/')[0] ?? '')) {
    return pathToFileURL(text).href;
  }
  return checked(`${LOCAL_HOST.test(text) ? 'http' : 'https'}://${text}`);
}

function checked(text: string): string {
  const url = URL.parse(text);
  if (!url) throw new UsageError(`${mistypedAddress(text)} is not a valid address`);
  if (!/^(https?|file):$/.test(url.protocol) || (isFile(url.href) && url.host)) {
    throw new UsageError(
      `a feed is read over HTTP(S) or from a local file, not from ${url.protocol}//${url.host}`,
    );
  }
  if (isFile(url.href) && !pathOf(url.href)) throw new UsageError(`${text} is not a valid address`);
  return normalAddress(text);
}

/** The one spelling under which a valid address is in the feed list. */
export function normalAddress(address: string): string {
  const url = new URL(address);
  url.hash = '';
  return url.href;
}

/** An address for a message: a file's path, or a web address without its login and keys. */
export function shownAddress(address: string): string {
  return pathOf(address) ?? maskedAddress(address);
}

/** Why an address that a listing or an export has masked cannot be followed. */
export function lacksKey(address: string): string {
  return `${address} has a mask in place of its key: give the whole address, or export with --with-secrets`;
}
