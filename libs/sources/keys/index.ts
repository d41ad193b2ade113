import { unescape as percentDecode } from 'node:querystring';
import { type Article, fingerprint } from '../../events/index.ts';
import { withoutLogin } from '../../platform/http/index.ts';

/** Names of parameters that hold a key whatever their value is, in lower case and without punctuation. */
const KEY_NAME =
  /(key|token|secret|pass|passwd|password|passphrase|pwd|signature|credentials?|auth|authorization|session)$|^(k|pw|pin|sig|sid|jwt|hmac|hash|api|appid|clientid|sessionid|access|accesscode|authcode)$/;
/** Names of parameters that say what is wanted, however their value looks. */
const PUBLIC_NAME = /^(q|query|search|(channel|playlist|category|cat|tag|topic|section)id)$/;
/** Words and slugs have no such run of letters and digits together. */
const RANDOM_RUN = 16;
/** In a path, public ids of that length are common. */
const RANDOM_PATH_RUN = 24;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
/** A shorter key may well be a word or a number that stands somewhere else by chance. */
const TELLING_LENGTH = 8;

const MASK = /^hidden-[\da-f]{4}$/;

/** Enough of a digest to tell two keys apart, and too little to find one by. */
const maskOf = (key: string) => `hidden-${fingerprint(percentDecode(key)).slice(0, 4)}`;

const isMixed = (run: string) => /\d/.test(run) && /[a-z]/i.test(run);

/** Base64 has signs that cut its runs short, and may lack digits. But its small letters seldom stand in words. */
function isJumbled(run: string): boolean {
  const inWords = run.length - run.replace(/[a-z]{3,}/g, '').length;
  return /[a-z][A-Z]/.test(run) && inWords < run.length / 2;
}

function looksRandom(value: string, length: number): boolean {
  const runs = (between: RegExp) => value.split(between).filter((run) => run.length >= length);
  return UUID.test(value) || runs(/[^a-z\d]/i).some(isMixed) || runs(/[^\w+/-]/).some(isJumbled);
}

function isKey(name: string, written: string): boolean {
  const plain = percentDecode(name)
    .toLowerCase()
    .replace(/[^a-z]/g, '');
  const value = percentDecode(written);
  // A bridge or a proxy takes another feed's address, with that feed's key in it.
  if (/^https?:\/\//.test(value)) return maskedAddress(value) !== value;
  // Some servers part their parameters with semicolons.
  const [, ...further] = written.split(';').map((pair) => pair.split('='));
  if (further.some(([other = '', given = '']) => isKey(other, given))) return true;
  return (
    value !== '' && (KEY_NAME.test(plain) || (!PUBLIC_NAME.test(plain) && looksRandom(value, RANDOM_RUN)))
  );
}

type Parameter = [name: string, value: string];

/** Rewrites each value of a query, as it is written. A parameter whose value becomes undefined is left out. */
function mapQuery(address: string, change: (parameter: Parameter) => string | undefined): string {
  const [beforeFragment = ''] = address.split('#', 1);
  const start = beforeFragment.indexOf('?');
  if (start < 0) return address;
  const kept = beforeFragment
    .slice(start + 1)
    .split('&')
    .flatMap((pair) => {
      const at = pair.indexOf('=') + 1;
      const value = change([pair.slice(0, Math.max(0, at - 1)), pair.slice(at)]);
      return value === undefined ? [] : pair.slice(0, at) + value;
    });
  const query = kept.length > 0 ? `?${kept.join('&')}` : '';
  return address.slice(0, start) + query + address.slice(beforeFragment.length);
}

/** Rewrites what looks like a key in a web address: a value of its query, or a long random part of its path. */
function mapKeys(address: string, change: (key: Parameter) => string): string {
  const [start = '', origin = '', path = ''] = /^(https?:\/\/[^/?#]*)(\/[^?#]*)?/i.exec(address) ?? [];
  if (!start) return address;
  const newPath = path.replace(/[^/.]+/g, (part) =>
    MASK.test(part) || looksRandom(percentDecode(part), RANDOM_PATH_RUN) ? change(['', part]) : part,
  );
  return mapQuery(origin + newPath + address.slice(start.length), (parameter) =>
    MASK.test(parameter[1]) || isKey(...parameter) ? change(parameter) : parameter[1],
  );
}

function keysOf(address: string): Parameter[] {
  const keys: Parameter[] = [];
  mapKeys(address, (key) => {
    keys.push(key);
    return key[1];
  });
  return keys;
}

/**
 * An address as it may be shown or passed on: without its login, and with a mask for each key.
 *
 * @example maskedAddress('https://me:pw@wire.example/rss?lang=en&token=abc') // …/rss?lang=en&token=hidden-1f0c
 */
export function maskedAddress(address: string): string {
  return mapKeys(withoutLogin(address), ([, key]) => (MASK.test(key) ? key : maskOf(key)));
}

/** Any text, JSON included, with every web address in it masked. */
export function withMaskedAddresses(text: string): string {
  return text.replace(/https?:\/\/(?:\\"|[^\s"])+/gi, maskedAddress);
}

/** What was meant for an address and is none. Its keys cannot be told, so its login and its query are left out. */
export function mistypedAddress(text: string): string {
  const [start = '', query] = maskedAddress(text).split('?', 2);
  return start.slice(start.lastIndexOf('@') + 1) + (query ? '?…' : '');
}

/** Whether an address lacks a key that `maskedAddress` took out. */
export function isMasked(address: string): boolean {
  return keysOf(address).some(([, key]) => MASK.test(key));
}

/** The keys of some addresses, to be kept out of what their server sends: feeds repeat them in links and titles. */
export class Keys {
  readonly #keys: Parameter[];

  constructor(...addresses: (string | undefined)[]) {
    this.#keys = addresses.flatMap((address) => keysOf(address ?? '')).filter(([, key]) => !MASK.test(key));
  }

  outOf<T extends Article>(article: T): T {
    const { url, title, text, source } = article;
    return {
      ...article,
      url: url && this.#outOfLink(url),
      title: title && this.outOfText(title),
      text: text && this.outOfText(text),
      source: source && this.outOfText(source),
    };
  }

  /** A link without a login, or a parameter that holds one of the keys. */
  #outOfLink(link: string): string {
    const holdsKey = (name: string, value: string) =>
      this.#keys.some(
        ([own, key]) =>
          percentDecode(key) === percentDecode(value) && (own === name || key.length >= TELLING_LENGTH),
      );
    return this.outOfText(
      mapQuery(withoutLogin(link), ([name, value]) => (holdsKey(name, value) ? undefined : value)),
    );
  }

  outOfText(text: string): string {
    let masked = text;
    for (const [name, key] of this.#keys) {
      const isTelling = key.length >= TELLING_LENGTH && !/^\p{L}?\p{Ll}*$/u.test(key);
      const before = isTelling ? '' : `${name}=`;
      for (const spelling of new Set([key, percentDecode(key), encodeURIComponent(percentDecode(key))])) {
        masked = masked.replaceAll(before + spelling, () => before + maskOf(key));
      }
    }
    return masked;
  }
}
