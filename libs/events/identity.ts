import { hash } from 'node:crypto';
import type { Article } from './article.ts';

/** Query parameters that say how a reader came to a page, not which page it is. */
const TRACKING = new RegExp(
  `^(${[
    '(utm|mtm|hsa|wt)[_.].*|mc_[ce]id|at_.*(?<!_id)|xtor|ocid|icid|ncid|cmpid|intcmp',
    '(pk|itm|ns|ga)_(campaign|source|medium|content|term|kwd|keyword|m?channel|linkname|fee)',
    '(fb|g|d|ms|y|tw|tt)clid|[gw]braid|gad_source|srsltid|igshid|mkt_tok|_ga|_gl|_hsenc|_hsmi',
    'cmp|smid|smtyp|emc|maca|ito|mbid|ftag|wprss|xtref|spm|guccounter|guce_referrer.*|traffic_source',
    'rss|from_?rss|rss_?(source|type)|feed_?(type|name)',
  ].join('|')})$`,
  'i',
);

/** Parameters that may also choose the page. They track only when they name a feed or a network. */
const REFERRAL = /^(ref|ref_?src|referr?er|source|src|from|via|origin|partner|mod|feed|cid|campaign)$/i;
const REFERRER = /rss|atom|feed|xml|newsletter|twitter|facebook|telegram|whatsapp|google/i;

/** A short stable name for the parts: 80 bits, in hexadecimal. */
export function fingerprint(...parts: string[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 20);
}

/** The form that every link to one article shares; undefined for what is not an HTTP(S) address. */
export function canonicalUrl(link: string): string | undefined {
  const given = URL.parse(link);
  const url = given && (redirectTarget(given) ?? given);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;

  const host = url.host.replace(/^www\./, '');
  const path = url.pathname
    .replace(/;jsessionid=.*/i, '')
    .replace(/%[\da-f]{2}/gi, normalEscape)
    .replace(/\/$/, '');
  // Google News names the article in the path, and the reader's edition in the query.
  const parameters = host === 'news.google.com' ? [] : [...url.searchParams];
  const query = new URLSearchParams(parameters.filter(([name, value]) => !tracks(name, value)).sort());
  return `${host}${path}${query.size > 0 ? `?${query}` : ''}${namesEntry(url.hash) ? url.hash : ''}`;
}

/** An article's own id, or else one derived from its canonical URL, or else from its text. */
export function articleId({ id, url, title = '', text = '', source = '' }: Article): string {
  if (id !== undefined) return id;
  const canonical = url && canonicalUrl(url);
  return canonical ? fingerprint(canonical) : fingerprint(source, title, text);
}

/** Google's viewer and cache of AMP pages, which have the page's address for their path. */
const AMP_CACHE = /^(?:google\.[a-z.]{2,6}\/amp|[\w-]+\.cdn\.ampproject\.org\/[cv])\/(?:s\/)?/;
const EDITION_HOST = /(?<=^|\.)(?:m|mobile?|amp)\.(?=[^.]+\.)/;
const AMP_PATH = /\/amp(?:html)?(?=\/|$)|[._]amp(?=\.html?$|$)/;
const EDITION_PARAMETER = /^(?:_?amp(?:_\w+)?=.*|usqp=.*|(?:m|mobile|is_?amp)=(?:1|true)|\w+=amp)$/i;

/**
 * The canonical form of the page whose AMP or mobile edition a link may be. It is a guess, and stored ids were
 * derived without it, so it only serves to recognise an article.
 */
export function mainEdition(link: string): string | undefined {
  const url = URL.parse(`https://${canonicalUrl(link)?.replace(AMP_CACHE, '') ?? ''}`);
  if (!url) return undefined;
  const kept = [...url.searchParams].filter((pair) => !EDITION_PARAMETER.test(pair.join('=')));
  url.hostname = url.hostname.replace(EDITION_HOST, '');
  url.pathname = url.pathname.replace(AMP_PATH, '');
  url.search = String(new URLSearchParams(kept));
  return canonicalUrl(url.href);
}

function tracks(name: string, value: string): boolean {
  return TRACKING.test(name) || (REFERRAL.test(name) && REFERRER.test(value));
}

/** Google's and Bing's alerts wrap each link in a redirect of their own. */
function redirectTarget({ hostname, pathname, searchParams }: URL): URL | null {
  const wrapped = /(^|\.)(google\.[a-z.]{2,6}\/url|bing\.com\/news\/apiclick\.aspx)$/.test(
    hostname + pathname,
  );
  return wrapped ? URL.parse(searchParams.get('url') ?? searchParams.get('q') ?? '') : null;
}

function normalEscape(escaped: string): string {
  const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
  return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
}

/**
 * Whether a fragment names one entry of its page, as `#post-1842` does in a live blog, or is the route of a
 * single-page site. `#comments` and `#xtor=RSS-3208` do neither. Going by the link alone keeps an entry's
 * identity the same whichever of its neighbours a poll happens to show.
 */
function namesEntry(fragment: string): boolean {
  if (/^#!?\/./.test(fragment)) return true;
  const [name = '', value = ''] = fragment.slice(1).split('=');
  const elsewhere = /rss|^(comment|section|footnote|page|\.|:~:|echobox)/i.test(name);
  return /\d/.test(fragment) && !elsewhere && !tracks(name, value);
}
